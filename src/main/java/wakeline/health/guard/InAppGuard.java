package wakeline.health.guard;

import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.StoreResult;

/**
 * A connection's guard in the app, which runs as the user has chosen. Any thread may call; the
 * state lives on the core loop.
 */
public final class InAppGuard {
  private final Loop loop;
  private final Guard guard;
  private final GuardPreferencesTable table;
  private final Publisher<GuardPreferences> preferences = new Publisher<>(GuardPreferences.OFF);
  private final Publisher<String> error = new Publisher<>("");
  private boolean closed;

  public InAppGuard(Loop loop, Guard guard, GuardPreferencesTable table) {
    this.loop = loop;
    this.guard = guard;
    this.table = table;
  }

  /** Loads the choice, and follows it. */
  public void start() {
    table.load(result -> loop.execute(() -> apply(result, "The guard is off. ")));
  }

  public Published<GuardPreferences> preferences() {
    return preferences;
  }

  /** Why the choice could not be loaded or saved, or empty. */
  public Published<String> error() {
    return error;
  }

  public Published<GuardStatus> status() {
    return guard.status();
  }

  /** Where its state and its audit log are. */
  public String folder() {
    return guard.folder().toString();
  }

  /** Saves the choice, which applies only once that has worked. */
  public void save(GuardPreferences next) {
    table.save(next, result -> loop.execute(() -> apply(result, "Not saved. ")));
  }

  public void close() {
    loop.execute(
        () -> {
          closed = true;
          guard.stop(() -> {});
        });
  }

  private void apply(StoreResult<GuardPreferences> result, String consequence) {
    switch (result) {
      case StoreResult.Failed(String reason) -> error.set(consequence + reason);
      case StoreResult.Done(GuardPreferences now) -> {
        error.set("");
        preferences.set(now);
        if (now.on() && !closed) {
          guard.start(now.settings());
        } else {
          guard.stop(() -> {});
        }
      }
    }
  }
}
