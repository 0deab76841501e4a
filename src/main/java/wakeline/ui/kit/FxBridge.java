package wakeline.ui.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import wakeline.loop.Cancellable;
import wakeline.loop.Published;

/**
 * The one way from the core to the FX thread. At most one update of each value is queued, and it
 * reads the newest snapshot when it runs, so a flood of tokens cannot swamp the window.
 */
public final class FxBridge implements Executor, AutoCloseable {
  private final Executor fxThread;
  private final List<Cancellable> subscriptions = new ArrayList<>();

  /** Creates a bridge onto {@code Platform::runLater}, or onto a test's own executor. */
  public FxBridge(Executor fxThread) {
    this.fxThread = fxThread;
  }

  /** A property that follows the value until the bridge is closed. */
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

  /** Hands over a one-off result, such as the answer to a click. */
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
