package wakeline.health.guard;

import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.StoreResult;

/**
 * Runs a connection's guard in the app, as its saved preferences say. Any thread may call it; its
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

  public void start() {
    table.load(result -> loop.execute(() -> apply(result, "The guard is off. ")));
  }

  public Published<GuardPreferences> preferences() {
    return preferences;
  }

  /** Returns why the preferences could not be loaded or saved, or empty text. */
  public Published<String> error() {
    return error;
  }

  public Published<GuardStatus> status() {
    return guard.status();
  }

  public String folder() {
    return guard.folder().toString();
  }

  /** The preferences apply only once they are saved. */
  public void save(GuardPreferences next) {
    table.save(
        next, result -> loop.execute(() -> apply(result, "The guard's settings were not saved. ")));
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
      case StoreResult.Ok(GuardPreferences now) -> {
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
