package wakeline.monitor;

import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a query that may block or fail in the background, and delivers its result on the loop. Only
 * one runs at a time, so a query that hangs holds one thread and delays nothing else.
 */
final class AsyncProbe<T> {
  private static final Logger LOG = LoggerFactory.getLogger(AsyncProbe.class);

  private final String subject;
  private final Executor loop;
  private final Executor background;
  private final Supplier<T> query;
  private final Consumer<T> onResult;
  private boolean running;
  private boolean warned;

  AsyncProbe(
      String subject, Executor loop, Executor background, Supplier<T> query, Consumer<T> onResult) {
    this.subject = subject;
    this.loop = loop;
    this.background = background;
    this.query = query;
    this.onResult = onResult;
  }

  void request() {
    if (!running) {
      running = true;
      background.execute(this::run);
    }
  }

  private void run() {
    try {
      T result = query.get();
      loop.execute(() -> succeeded(result));
    } catch (RuntimeException | LinkageError e) {
      // OSHI's native library may be unable to load.
      loop.execute(() -> failed(e));
    }
  }

  private void succeeded(T result) {
    running = false;
    onResult.accept(result);
  }

  private void failed(Throwable cause) {
    running = false;
    if (!warned) {
      warned = true;
      LOG.warn("Cannot read {}: {}", subject, cause.toString());
    }
  }
}
