package wakeline.demo.server;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.loop.ThreadLoop;

/**
 * The loop that does all of the gateway's work, small file writes included. Freezing it really
 * blocks its thread, so every symptom of a freeze follows from that one cause.
 */
public final class GatewayLoop implements Loop, AutoCloseable {
  private final ThreadLoop thread = new ThreadLoop("demo-gateway");
  private final Consumer<Boolean> onFrozen;
  private boolean frozen;
  private volatile boolean closed;
  private volatile @Nullable Thread blocked;

  public GatewayLoop(Consumer<Boolean> onFrozen) {
    this.onFrozen = onFrozen;
  }

  @Override
  public void execute(Runnable task) {
    thread.execute(() -> run(task));
  }

  @Override
  public Cancellable schedule(Duration delay, Runnable task) {
    return thread.schedule(delay, () -> run(task));
  }

  @Override
  public void assertOnLoop() {
    thread.assertOnLoop();
  }

  @Override
  public Duration elapsed() {
    return thread.elapsed();
  }

  @Override
  public Instant wall() {
    return thread.wall();
  }

  /**
   * Runs the task on the loop and waits for it. Once the loop is closed only an interrupt ends the
   * wait.
   */
  void await(Runnable task) throws InterruptedException {
    var done = new CountDownLatch(1);
    execute(
        () -> {
          try {
            task.run();
          } finally {
            done.countDown();
          }
        });
    done.await();
  }

  public synchronized void freeze() {
    frozen = true;
    execute(() -> {});
  }

  public synchronized void thaw() {
    frozen = false;
    notifyAll();
  }

  /** Returns the stack of the loop's thread, or nothing if it is not frozen. */
  public List<StackTraceElement> stack() {
    Thread stuck = blocked;
    return stuck == null ? List.of() : List.of(stuck.getStackTrace());
  }

  /** Waits for the task that is running. No other runs afterwards, as in a killed process. */
  @Override
  public void close() {
    closed = true;
    thaw();
    thread.close();
  }

  private void run(Runnable task) {
    blockWhileFrozen();
    if (!closed) {
      task.run();
    }
  }

  private synchronized void blockWhileFrozen() {
    if (!frozen || closed) {
      return;
    }
    blocked = Thread.currentThread();
    onFrozen.accept(true);
    try {
      while (frozen && !closed) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    blocked = null;
    onFrozen.accept(false);
  }
}
