package wakeline.health.restart;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.io.Errors;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Durations;

/**
 * Runs blocking work so that it always gives a result. A read can hang, as on a dead mount, or hit
 * a bug, and a guard or a button that waited for it would never report again.
 */
public final class TimeLimit {
  private static final Logger LOG = LoggerFactory.getLogger(TimeLimit.class);

  /** This is longer than all the timeouts within one check together. */
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);

  private TimeLimit() {}

  /** Returns the work's result, or else what the fallback makes of the error message. */
  public static <T> T callOrElse(Callable<T> work, Function<String, T> fallback) {
    return callOrElse(work, fallback, DEFAULT_TIMEOUT);
  }

  static <T> T callOrElse(Callable<T> work, Function<String, T> fallback, Duration timeout) {
    try {
      return BlockingExecutor.call("timed-task", timeout, work);
    } catch (IOException e) {
      return fallback.apply(Errors.message(e));
    } catch (TimeoutException e) {
      return fallback.apply(
          "The gateway's machine did not answer within " + Durations.format(timeout) + ".");
    } catch (RuntimeException e) {
      // The message is not logged, because it may quote the gateway's files.
      LOG.warn("A timed task failed with {}", e.getClass().getName());
      return fallback.apply("Wakeline hit an internal error. Please report this.");
    }
  }
}
