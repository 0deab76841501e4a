package wakeline.health.progress;

import java.time.Duration;
import java.util.Optional;

/**
 * How long a turn may go without progress.
 *
 * @param holdAfter until it is degraded, and new work is held
 * @param stopAfter until Stop is offered
 */
public record ProgressLimits(Duration holdAfter, Duration stopAfter) {
  private static final Duration MIN_LIMIT = Duration.ofSeconds(5);
  private static final Duration MAX_LIMIT = Duration.ofDays(1);

  public static final ProgressLimits DEFAULT =
      new ProgressLimits(Duration.ofMinutes(5), Duration.ofMinutes(15));

  public ProgressLimits {
    Optional<String> error = validate(holdAfter, stopAfter);
    if (error.isPresent()) {
      throw new IllegalArgumentException(error.get());
    }
  }

  /** Returns a message for the user if these cannot be the limits. */
  static Optional<String> validate(Duration holdAfter, Duration stopAfter) {
    if (holdAfter.compareTo(MIN_LIMIT) < 0) {
      return Optional.of("New work can be held after 5 s at the soonest.");
    }
    if (stopAfter.compareTo(holdAfter) <= 0) {
      return Optional.of("Stop must be offered later than new work is held.");
    }
    if (stopAfter.compareTo(MAX_LIMIT) > 0) {
      return Optional.of("Stop can be offered after 24 h at the latest.");
    }
    return Optional.empty();
  }
}
