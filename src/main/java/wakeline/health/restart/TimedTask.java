package wakeline.health.restart;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.io.Errors;
import wakeline.loop.Durations;

/**
 * Blocking work that always comes back. A read can hang, as on a dead mount, or meet a fault of
 * ours, and a guard or a button that waited for it would fall silent for good.
 */
public final class TimedTask {
  private static final Logger LOG = LoggerFactory.getLogger(TimedTask.class);

  /** Longer than a look's own deadlines together. */
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);

  private TimedTask() {}

  /** Blocks. Takes what stands in for the result, given a sentence on why there is none. */
  public static <T> T run(Callable<T> work, Function<String, T> failed) {
    return run(work, failed, DEFAULT_TIMEOUT);
  }

  static <T> T run(Callable<T> work, Function<String, T> failed, Duration timeout) {
    var task = new FutureTask<>(work);
    Thread.ofPlatform().name("wakeline-errand").daemon().start(task);
    try {
      return task.get(timeout.toMillis(), MILLISECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException cause) {
        return failed.apply(Errors.message(cause));
      }
      // Not its message, which may quote the gateway's files.
      LOG.warn("An errand failed with {}", e.getCause() == null ? "" : e.getCause().getClass());
      return failed.apply("Wakeline met a fault of its own. Please report this.");
    } catch (TimeoutException e) {
      return failed.apply("Nothing came back within " + Durations.format(timeout) + ".");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return failed.apply("It was abandoned.");
    } finally {
      task.cancel(true);
    }
  }
}
