package wakeline.loop;

import java.time.Duration;
import java.util.concurrent.Executor;

/**
 * Runs tasks one at a time, in the order posted and never inline. Tasks must not block. Any thread
 * may post.
 */
public interface Loop extends Executor, Clock {

  /** Runs the task after the delay. Once cancelled on the loop it cannot run, even if it is due. */
  Cancellable schedule(Duration delay, Runnable task);

  /**
   * Guards the entry points of a class whose state this loop owns.
   *
   * @throws IllegalStateException if the caller is on another thread
   */
  void assertOnLoop();
}
