package wakeline.link;

import static wakeline.loop.Durations.max;

import java.time.Duration;

/**
 * Holds the link's adjustable times.
 *
 * @param heartbeat the time between pings on a quiet link
 * @param deadAfter the silence that ends a socket
 * @param dialDeadline the time for DNS, TCP, TLS, the upgrade and {@code gateway.ready} together
 * @param firstBackoff the wait before the first retry; it doubles up to {@code maxBackoff}
 * @param hedgeFloor the least silence after a ping that starts a second dial
 * @param dialSpacing the average time between dials once a burst of them has been spent
 */
public record LinkTiming(
    Duration heartbeat,
    Duration deadAfter,
    Duration dialDeadline,
    Duration firstBackoff,
    Duration maxBackoff,
    Duration hedgeFloor,
    Duration dialSpacing) {

  public static final LinkTiming DEFAULT =
      new LinkTiming(
          Duration.ofSeconds(15),
          Duration.ofSeconds(45),
          Duration.ofSeconds(10),
          Duration.ofSeconds(1),
          Duration.ofSeconds(30),
          Duration.ofMillis(300),
          Duration.ofSeconds(1));

  /**
   * Checks that the figures fit together.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public LinkTiming {
    if (!heartbeat.isPositive() || !dialDeadline.isPositive() || !firstBackoff.isPositive()) {
      throw new IllegalArgumentException("Every time must be more than zero.");
    }
    if (max(deadAfter, max(dialDeadline, maxBackoff)).compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException("No time can be longer than a day.");
    }
    if (deadAfter.compareTo(heartbeat) <= 0) {
      throw new IllegalArgumentException(
          "The time before reconnecting must be longer than the time between checks.");
    }
    if (maxBackoff.compareTo(firstBackoff) < 0) {
      throw new IllegalArgumentException("The longest wait cannot be shorter than the first.");
    }
  }

  /** Takes the times that a user can edit, and uses the defaults for the rest. */
  public static LinkTiming of(
      Duration heartbeat,
      Duration deadAfter,
      Duration dialDeadline,
      Duration firstBackoff,
      Duration maxBackoff) {
    return new LinkTiming(
        heartbeat,
        deadAfter,
        dialDeadline,
        firstBackoff,
        maxBackoff,
        DEFAULT.hedgeFloor,
        DEFAULT.dialSpacing);
  }
}
