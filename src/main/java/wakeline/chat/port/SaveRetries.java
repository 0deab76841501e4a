package wakeline.chat.port;

import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.StoreResult;

/**
 * Tries again to save the drafts and messages that the disk has refused. A retry saves the state of
 * that moment, so it never undoes a later change.
 */
public final class SaveRetries {
  private static final Duration RETRY_DELAY = Duration.ofSeconds(2);

  private final Loop loop;
  private final Map<Object, Runnable> retries = new LinkedHashMap<>();

  /** A key stays here while its retry is on its way to the disk, which can take seconds. */
  private final Set<Object> unsaved = new HashSet<>();

  private final Publisher<String> problem = new Publisher<>("");
  private boolean scheduled;
  private boolean stopped;

  public SaveRetries(Loop loop) {
    this.loop = loop;
  }

  /** Returns why something is not saved, or an empty string. */
  public Published<String> problem() {
    return problem;
  }

  /**
   * Takes the result of saving whatever the key names, and schedules {@code retry} if it failed.
   */
  public void report(Object key, StoreResult<?> result, Runnable retry) {
    switch (result) {
      case StoreResult.Ok<?> _ -> forget(key);
      case StoreResult.Failed(String reason) -> {
        unsaved.add(key);
        retries.put(key, retry);
        problem.set(
            "A draft or a change to a message is not saved, and is lost if Wakeline quits. "
                + reason
                + " Wakeline keeps trying.");
        schedule();
      }
    }
  }

  /** Ends the retries of something that is saved or has ceased to exist. */
  public void forget(Object key) {
    retries.remove(key);
    if (unsaved.remove(key) && unsaved.isEmpty()) {
      problem.set("");
    }
  }

  /** Tries one last time. A closed connection's state must not overwrite that of its successor. */
  public void stop() {
    stopped = true;
    retryAll();
  }

  private void schedule() {
    if (!scheduled) {
      scheduled = true;
      loop.schedule(RETRY_DELAY, this::tick);
    }
  }

  private void tick() {
    scheduled = false;
    if (!stopped) {
      retryAll();
    }
  }

  private void retryAll() {
    List<Runnable> due = List.copyOf(retries.values());
    retries.clear();
    due.forEach(Runnable::run);
  }
}
