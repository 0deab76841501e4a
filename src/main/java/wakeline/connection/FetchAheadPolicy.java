package wakeline.connection;

import wakeline.loop.Published;

/**
 * Lets the live connections fetch chats ahead on mains power, and pictures unasked, unless the user
 * saves data.
 */
public final class FetchAheadPolicy {
  private final Published<ConnectionManager.State> connections;
  private final Published<Boolean> onMainsPower;
  private boolean saveData;

  /** Follows both values from now on. Any thread may call this class. */
  public FetchAheadPolicy(
      Published<ConnectionManager.State> connections,
      Published<Boolean> onMainsPower,
      boolean saveData) {
    this.connections = connections;
    this.onMainsPower = onMainsPower;
    this.saveData = saveData;
    connections.subscribe(_ -> apply());
    onMainsPower.subscribe(_ -> apply());
    apply();
  }

  public synchronized void setSaveData(boolean on) {
    saveData = on;
    apply();
  }

  private synchronized void apply() {
    connections.get().live().stream()
        .flatMap(it -> it.downloads().stream())
        .forEach(downloads -> downloads.setSaveData(saveData));
    connections.get().live().stream()
        .flatMap(it -> it.chatsIfAny().stream())
        .forEach(chats -> chats.setFetchAhead(!saveData && onMainsPower.get()));
  }
}
