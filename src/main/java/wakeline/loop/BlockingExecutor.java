package wakeline.loop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/**
 * Runs work that blocks, on the process's one pool of daemon threads. They are platform threads,
 * because a DNS look-up or a native call would hold up a virtual thread's carrier.
 *
 * <p>While a task runs, its thread has the task's name, for logs and stack dumps.
 */
public final class BlockingExecutor implements Executor, AutoCloseable {
  private static final String IDLE = "wakeline-idle";
  private static final Executor POOL =
      Executors.newCachedThreadPool(Thread.ofPlatform().name(IDLE).daemon().factory());

  private final String name;
  private final Set<FutureTask<?>> running = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  /** Creates a group of tasks that {@link #close} interrupts together. */
  public BlockingExecutor(String name) {
    this.name = name;
  }

  /** Discards the task if the group is closed, since loops may still post while the app quits. */
  @Override
  public void execute(Runnable task) {
    FutureTask<?> future =
        new FutureTask<Void>(reportingFailure(task), null) {
          @Override
          protected void done() {
            running.remove(this);
          }
        };
    running.add(future);
    if (closed) {
      future.cancel(false);
    } else {
      dispatch(name, future);
    }
  }

  @Override
  public void close() {
    closed = true;
    running.forEach(task -> task.cancel(true));
  }

  /** Starts a task. Cancelling interrupts it, or keeps it from running if it has not yet begun. */
  public static Cancellable start(String name, Runnable task) {
    FutureTask<Void> future = interruptible(task);
    dispatch(name, future);
    return () -> future.cancel(true);
  }

  /** Wraps a task that nobody waits for. What it throws goes to the thread's uncaught handler. */
  public static FutureTask<Void> interruptible(Runnable task) {
    return new FutureTask<>(reportingFailure(task), null);
  }

  /** Starts a task whose result another blocking thread will wait for. */
  public static <T> Future<T> submit(String name, Callable<T> task) {
    var future = new FutureTask<>(task);
    dispatch(name, future);
    return future;
  }

  /**
   * Puts a timeout on work that has none, and throws what the work throws. The work is interrupted
   * if the wait ends first.
   */
  public static <T> T call(String name, Duration timeout, Callable<T> task)
      throws IOException, TimeoutException {
    Future<T> future = submit(name, task);
    try {
      return await(future, timeout);
    } finally {
      future.cancel(true);
    }
  }

  /**
   * Waits for a result and throws the failure itself, not a wrapper. The work goes on if the wait
   * ends first.
   *
   * @throws InterruptedIOException if the caller is interrupted, whose flag stays set
   */
  public static <T> T await(Future<T> future, Duration timeout)
      throws IOException, TimeoutException {
    try {
      return future.get(timeout.toNanos(), NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("It was abandoned.");
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case IOException failure -> throw failure;
        case RuntimeException bug -> throw bug;
        case Error error -> throw error;
        case null, default -> throw new IOException(e.getCause());
      }
    }
  }

  private static void dispatch(String name, Runnable task) {
    POOL.execute(
        () -> {
          Thread.currentThread().setName("wakeline-" + name);
          task.run();
          Thread.currentThread().setName(IDLE);
        });
  }

  /** A future would keep the failure of a task that nobody waits for to itself. */
  private static Runnable reportingFailure(Runnable task) {
    return () -> {
      try {
        task.run();
      } catch (RuntimeException | Error e) {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
      }
    };
  }
}
