package wakeline.ui.kit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import wakeline.loop.Cancellable;
import wakeline.loop.Published;

/**
 * Carries values from the core to the FX thread. At most one update of each value is queued, and it
 * reads the newest value when it runs, so a flood of tokens cannot swamp the window.
 */
public final class FxBridge implements Executor, AutoCloseable {
  private final Executor fxThread;
  private final List<Cancellable> subscriptions = new ArrayList<>();

  /** Creates a bridge onto {@code Platform::runLater}, or onto a test's own executor. */
  public FxBridge(Executor fxThread) {
    this.fxThread = fxThread;
  }

  /** Returns a property that follows the value until the bridge is closed. */
  public <T> ReadOnlyObjectProperty<T> observe(Published<T> source) {
    var property = new ReadOnlyObjectWrapper<T>(source.get());
    var queued = new AtomicBoolean();
    Runnable update =
        () -> {
          queued.set(false);
          property.set(source.get());
        };
    subscriptions.add(
        source.subscribe(
            _ -> {
              if (queued.compareAndSet(false, true)) {
                fxThread.execute(update);
              }
            }));
    // The value may have changed before the subscription began.
    property.set(source.get());
    return property.getReadOnlyProperty();
  }

  /** Wraps a callback, so that the core may call it on any thread and it runs on the FX thread. */
  public <T> Consumer<T> onFxThread(Consumer<T> callback) {
    return value -> fxThread.execute(() -> callback.accept(value));
  }

  /**
   * Runs a task on the FX thread later. A JavaFX Timeline would keep the pulse running meanwhile.
   */
  public void schedule(Duration delay, Runnable task) {
    CompletableFuture.delayedExecutor(delay.toMillis(), MILLISECONDS, fxThread).execute(task);
  }

  @Override
  public void execute(Runnable task) {
    fxThread.execute(task);
  }

  @Override
  public void close() {
    subscriptions.forEach(Cancellable::cancel);
    subscriptions.clear();
  }
}
