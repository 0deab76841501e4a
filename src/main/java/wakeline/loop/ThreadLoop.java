package wakeline.loop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A loop on a daemon thread of its own, which goes on after a task that throws. An exception is
 * logged. An {@link Error} concerns the whole process, so it goes to the thread's uncaught handler.
 */
public final class ThreadLoop implements Loop, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ThreadLoop.class);

  private final Clock clock = Clock.system();
  private final String threadName;
  private final ScheduledThreadPoolExecutor executor;
  private volatile @Nullable Thread thread;

  public ThreadLoop(String threadName) {
    this.threadName = threadName;
    // Socket and disk threads may still post while the app closes; those posts are discarded.
    executor =
        new ScheduledThreadPoolExecutor(1, this::newThread, new ThreadPoolExecutor.DiscardPolicy());
    executor.setRemoveOnCancelPolicy(true);
    executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
  }

  @Override
  public void execute(Runnable task) {
    executor.execute(() -> run(task));
  }

  @Override
  public Cancellable schedule(Duration delay, Runnable task) {
    Future<?> timer = executor.schedule(() -> run(task), delay.toNanos(), NANOSECONDS);
    return () -> timer.cancel(false);
  }

  @Override
  public void assertOnLoop() {
    Thread caller = Thread.currentThread();
    if (!caller.equals(thread)) {
      throw new IllegalStateException(
          "This belongs to " + threadName + ", but was called on " + caller.getName());
    }
  }

  @Override
  public Duration elapsed() {
    return clock.elapsed();
  }

  @Override
  public Instant wall() {
    return clock.wall();
  }

  /** Runs what is already posted, drops the timers, and waits a few seconds for the thread. */
  @Override
  public void close() {
    executor.shutdown();
    try {
      if (!executor.awaitTermination(5, SECONDS)) {
        LOG.warn("A loop was still busy 5 s after it was closed");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Thread newThread(Runnable worker) {
    Thread created = Thread.ofPlatform().name(threadName).daemon().unstarted(worker);
    thread = created;
    return created;
  }

  private static void run(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException e) {
      // The executor would keep this in a Future that nobody reads.
      LOG.error("A task failed on the loop", e);
    } catch (Error e) {
      Thread current = Thread.currentThread();
      current.getUncaughtExceptionHandler().uncaughtException(current, e);
    }
  }
}
