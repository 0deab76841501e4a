package wakeline.chat;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.Commit;

/**
 * Tries again to save the drafts and messages that the disk has refused. A retry saves the state of
 * that moment, so it never undoes a later change.
 */
final class SaveRetries {
  private static final Duration RETRY_AFTER = Duration.ofSeconds(2);

  private final Loop loop;
  private final Map<Object, Runnable> retries = new LinkedHashMap<>();
  private final Publisher<String> problem = new Publisher<>("");
  private boolean scheduled;
  private boolean stopped;

  SaveRetries(Loop loop) {
    this.loop = loop;
  }

  /** Why something is not saved, as sentences for the user, or empty. */
  Published<String> problem() {
    return problem;
  }

  /** Takes the result of saving whatever the key names. After a failure, {@code retry} is run. */
  void report(Object key, Commit<?> commit, Runnable retry) {
    switch (commit) {
      case Commit.Done<?> _ -> retries.remove(key);
      case Commit.Failed(String reason) -> {
        retries.put(key, retry);
        problem.set(
            "A draft or a change to a message is not saved, and is lost if Wakeline quits. "
                + reason
                + " Wakeline keeps trying.");
        schedule();
      }
    }
  }

  /** Tries one last time. A closed connection's state must not overwrite that of its successor. */
  void stop() {
    stopped = true;
    retryAll();
  }

  private void schedule() {
    if (!scheduled) {
      scheduled = true;
      loop.schedule(RETRY_AFTER, this::tick);
    }
  }

  private void tick() {
    scheduled = false;
    if (stopped || retries.isEmpty()) {
      problem.set("");
    } else {
      retryAll();
      schedule();
    }
  }

  private void retryAll() {
    List<Runnable> due = List.copyOf(retries.values());
    retries.clear();
    due.forEach(Runnable::run);
  }
}
