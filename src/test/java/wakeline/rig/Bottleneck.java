package wakeline.rig;

import java.util.Random;

/**
 * One direction of a shaped link: a queue that all connections share, and that drains at the link's
 * rate. It stores no bytes, but works out when they arrive. Times are nanoseconds.
 */
final class Bottleneck {
  private static final int SEGMENT_BYTES = 1_460;

  private final Random random;
  private LinkShape shape = LinkShape.LOOPBACK;
  private long shapedAt;
  private long emptyAt;

  Bottleneck(long seed) {
    random = new Random(seed);
  }

  /** Starts the first stall period. Bytes that are already queued keep their times. */
  void shape(LinkShape shape, long now) {
    this.shape = shape;
    shapedAt = now;
    emptyAt = Math.min(emptyAt, now);
  }

  /** Returns the most that one connection may queue before the next one has its turn. */
  int segmentBytes() {
    return shape.bitsPerSecond() == Long.MAX_VALUE ? Integer.MAX_VALUE : SEGMENT_BYTES;
  }

  /**
   * Returns the time from which the buffer has room. Until then senders wait, as TCP makes them.
   */
  long roomAt() {
    return emptyAt - sendingTime(shape.bufferBytes());
  }

  /** Queues that many bytes, and returns when they arrive. */
  long send(int bytes, long now) {
    emptyAt = afterStall(Math.max(now, emptyAt)) + sendingTime(bytes);
    return emptyAt + oneWayDelay();
  }

  /** Returns when a handshake's packet arrives, if at {@code sent} the queue is as long as now. */
  long handshakeArrival(long sent, long now) {
    return afterStall(sent + Math.max(0, emptyAt - now)) + oneWayDelay();
  }

  private long oneWayDelay() {
    long jitter = shape.jitter().toNanos() / 2;
    return Math.max(0, shape.roundTrip().toNanos() / 2 + random.nextLong(-jitter, jitter + 1));
  }

  private long sendingTime(int bytes) {
    return (long) (bytes * 8e9 / shape.bitsPerSecond());
  }

  private long afterStall(long time) {
    long period = shape.stallPeriod().toNanos();
    long left = period - (time - shapedAt) % period;
    return left <= shape.stall().toNanos() ? time + left : time;
  }
}
