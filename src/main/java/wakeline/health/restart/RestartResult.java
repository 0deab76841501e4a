package wakeline.health.restart;

import java.time.Duration;
import java.util.function.Supplier;

/** The result of asking for a restart. None of these means that the gateway is back. */
public sealed interface RestartResult {

  String message();

  record Accepted(String message) implements RestartResult {}

  /**
   * The request was accepted, and the restart may need further steps.
   *
   * @param finish takes them, which blocks for up to {@link #TIMEOUT}; it is called once
   */
  record InProgress(String message, Supplier<RestartResult> finish) implements RestartResult {
    public static final Duration TIMEOUT = Duration.ofMinutes(4);

    /** Takes the further steps, which blocks, and always returns. */
    public RestartResult await() {
      return TimeLimit.callOrElse(finish::get, MayHaveArrived::new, TIMEOUT.plusMinutes(1));
    }
  }

  /** The restart was tried and has failed, so the gateway may be down. */
  record Failed(String message) implements RestartResult {}

  /** The request may or may not have arrived, so it must not be sent again. */
  record MayHaveArrived(String message) implements RestartResult {}

  /** Nothing was restarted. */
  record Refused(String message) implements RestartResult {}
}
