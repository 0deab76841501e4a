package wakeline.health.guard;

import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.Commit;

/**
 * A connection's guard in the app, which runs as the user has chosen. Any thread may call; the
 * state lives on the core loop.
 */
public final class ChosenGuard {
  private final Loop loop;
  private final Guard guard;
  private final GuardTable table;
  private final Publisher<GuardChoice> choice = new Publisher<>(GuardChoice.OFF);
  private final Publisher<String> problem = new Publisher<>("");
  private boolean closed;

  public ChosenGuard(Loop loop, Guard guard, GuardTable table) {
    this.loop = loop;
    this.guard = guard;
    this.table = table;
  }

  /** Loads the choice, and follows it. */
  public void start() {
    table.load(commit -> loop.execute(() -> follow(commit, "The guard is off. ")));
  }

  public Published<GuardChoice> choice() {
    return choice;
  }

  /** Why the choice could not be loaded or saved, or empty. */
  public Published<String> problem() {
    return problem;
  }

  public Published<GuardStatus> status() {
    return guard.status();
  }

  /** Where its state and its audit log are. */
  public String folder() {
    return guard.folder().toString();
  }

  /** Saves the choice, which applies only once that has worked. */
  public void choose(GuardChoice next) {
    table.save(next, commit -> loop.execute(() -> follow(commit, "Not saved. ")));
  }

  public void close() {
    loop.execute(
        () -> {
          closed = true;
          guard.stop(() -> {});
        });
  }

  private void follow(Commit<GuardChoice> commit, String consequence) {
    switch (commit) {
      case Commit.Failed(String reason) -> problem.set(consequence + reason);
      case Commit.Done(GuardChoice now) -> {
        problem.set("");
        choice.set(now);
        if (now.on() && !closed) {
          guard.start(now.settings());
        } else {
          guard.stop(() -> {});
        }
      }
    }
  }
}
