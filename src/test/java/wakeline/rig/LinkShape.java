package wakeline.rig;

import java.time.Duration;

/**
 * The network that a {@link FaultRelay} imitates. Both directions have this shape.
 *
 * @param bitsPerSecond the rate of TCP's payload, which all connections share
 * @param roundTrip the time there and back while the buffers are empty
 * @param jitter how much a round trip can be longer or shorter
 * @param bufferBytes the size of the queue in front of the link, which all connections share
 * @param stall how long nothing passes at the end of each {@code stallPeriod}
 */
public record LinkShape(
    long bitsPerSecond,
    Duration roundTrip,
    Duration jitter,
    int bufferBytes,
    Duration stall,
    Duration stallPeriod) {

  /** Adds no delay and sets no rate. */
  public static final LinkShape LOOPBACK =
      new LinkShape(
          Long.MAX_VALUE, Duration.ZERO, Duration.ZERO, 64_000, Duration.ZERO, Duration.ofDays(1));

  /** Has 256 kbit/s, a round trip of 600 ms, and a buffer that takes 2 s to drain. */
  public static final LinkShape THIN =
      LOOPBACK.withRate(256_000).withRoundTrip(Duration.ofMillis(600), Duration.ZERO);

  public LinkShape {
    if (bitsPerSecond < 1 || bufferBytes < 1) {
      throw new IllegalArgumentException("The rate and the buffer must be positive");
    }
    if (roundTrip.isNegative() || jitter.isNegative()) {
      throw new IllegalArgumentException("Negative latency: " + roundTrip + " ± " + jitter);
    }
    if (stall.isNegative() || stall.compareTo(stallPeriod) >= 0) {
      throw new IllegalArgumentException("A stall of " + stall + " does not fit " + stallPeriod);
    }
  }

  public LinkShape withRate(long bitsPerSecond) {
    return new LinkShape(bitsPerSecond, roundTrip, jitter, bufferBytes, stall, stallPeriod);
  }

  public LinkShape withRoundTrip(Duration roundTrip, Duration jitter) {
    return new LinkShape(bitsPerSecond, roundTrip, jitter, bufferBytes, stall, stallPeriod);
  }

  public LinkShape withBuffer(int bufferBytes) {
    return new LinkShape(bitsPerSecond, roundTrip, jitter, bufferBytes, stall, stallPeriod);
  }

  public LinkShape withStalls(Duration stall, Duration stallPeriod) {
    return new LinkShape(bitsPerSecond, roundTrip, jitter, bufferBytes, stall, stallPeriod);
  }
}
