package wakeline.link;

import static wakeline.loop.Durations.max;
import static wakeline.loop.Durations.min;
import static wakeline.loop.Durations.reached;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records the evidence that one ready socket is alive, and derives deadlines from it. All times are
 * on the loop's elapsed clock.
 */
record SocketLiveness(Identity id, Traffic traffic, Pings pings) {
  private static final Duration TURN_SILENCE = Duration.ofMillis(500);
  private static final Duration ONE_WAY_LOSS = Duration.ofSeconds(10);

  private static final Duration MIN_TAKEOVER_DELAY = Duration.ofMillis(100);
  private static final Duration MIN_TAKEOVER_DELAY_AFTER_PROMPT = Duration.ofSeconds(1);

  /** A ping waits behind a write, so silence allows for an uplink as slow as this. */
  private static final long UPLINK_BYTES_PER_MILLI = 4;

  /** Each part of a large frame brings a pong, so no silence needs to cover more than one part. */
  private static final Duration MAX_WRITE_DELAY =
      Duration.ofMillis(3L * FrameWriter.PART_CHARS / UPLINK_BYTES_PER_MILLI);

  /** Holds what is fixed at {@code gateway.ready}. */
  record Identity(
      long generation, boolean rpcPings, @Nullable InetAddress localAddress, Duration readyAt) {}

  /**
   * Records when data last moved.
   *
   * @param lastByteAt any byte, be it a pong or part of a frame
   * @param lastFrameAt a whole frame other than a pong
   * @param flowingSince the start of the present unbroken run of such frames
   * @param drainedAt when all that was written should have left, on a slow uplink
   * @param provenWriteAt the last write that followed an ack
   */
  record Traffic(
      Duration lastByteAt,
      Duration lastFrameAt,
      Duration flowingSince,
      Duration drainedAt,
      @Nullable Duration provenWriteAt) {
    Traffic with(Duration newLastByteAt, Duration newDrainedAt) {
      return new Traffic(newLastByteAt, lastFrameAt, flowingSince, newDrainedAt, provenWriteAt);
    }
  }

  /**
   * Records one ping.
   *
   * @param leftAt when the writes ahead of it should have drained; later writes cannot delay it
   */
  record Ping(long number, Duration sentAt, Duration leftAt) {
    Ping sooner(Duration by) {
      return new Ping(number, sentAt, max(sentAt, leftAt.minus(by)));
    }

    Duration writeDelay() {
      return leftAt.minus(sentAt);
    }
  }

  /**
   * Records the pings so far.
   *
   * @param roundTrip a smoothed value; before the first pong it is the length of the dial, which is
   *     longer
   * @param jitter the smoothed difference between that value and each sample
   */
  record Pings(
      Ping last,
      List<Ping> unanswered,
      Duration roundTrip,
      Duration jitter,
      @Nullable Duration measuredAt) {
    Pings with(Ping newLast, List<Ping> newUnanswered) {
      return new Pings(newLast, newUnanswered, roundTrip, jitter, measuredAt);
    }

    /** Follows a fall faster than a rise, so that one freeze does not slow down later detection. */
    Pings afterSample(Duration sample, Duration now) {
      if (!measured()) {
        return new Pings(last, unanswered, sample, sample.dividedBy(8), now);
      }
      Duration change = sample.minus(roundTrip);
      Duration jitterChange = change.abs().minus(jitter);
      return new Pings(
          last,
          unanswered,
          roundTrip.plus(change.dividedBy(change.isNegative() ? 2 : 4)),
          jitter.plus(jitterChange.dividedBy(jitterChange.isNegative() ? 8 : 2)),
          now);
    }

    boolean measured() {
      return measuredAt != null;
    }
  }

  static SocketLiveness ready(Identity id, Duration dialTook) {
    Duration now = id.readyAt();
    return new SocketLiveness(
        id,
        new Traffic(now, now, now, now, null),
        new Pings(new Ping(0, now, now), List.of(), dialTook, Duration.ZERO, null));
  }

  long generation() {
    return id.generation();
  }

  SocketLiveness afterBytes(Duration now) {
    return with(traffic.with(now, traffic.drainedAt));
  }

  SocketLiveness afterFrame(Duration now) {
    boolean paused = reached(now, traffic.lastFrameAt.plus(ONE_WAY_LOSS.dividedBy(2)));
    return with(
        new Traffic(
            now,
            now,
            paused ? now : traffic.flowingSince,
            traffic.drainedAt,
            traffic.provenWriteAt));
  }

  SocketLiveness afterWrite(int bytes, boolean proven, Duration now) {
    Duration drainedAt =
        min(
            max(now, traffic.drainedAt).plusMillis(bytes / UPLINK_BYTES_PER_MILLI),
            now.plus(MAX_WRITE_DELAY));
    return with(
        new Traffic(
            traffic.lastByteAt,
            traffic.lastFrameAt,
            traffic.flowingSince,
            drainedAt,
            proven ? now : traffic.provenWriteAt));
  }

  SocketLiveness afterPing(Duration now) {
    var ping = new Ping(pings.last.number + 1, now, max(now, traffic.drainedAt));
    // The oldest sets the deadlines; the bound only matters under endless one-way loss.
    List<Ping> unanswered =
        Stream.concat(pings.unanswered.stream().limit(31), Stream.of(ping)).toList();
    return new SocketLiveness(id, traffic, pings.with(ping, unanswered));
  }

  /** A pong answers its own ping and every earlier one, because a socket keeps its order. */
  SocketLiveness afterPong(long number, Duration now, LinkTiming timing) {
    Optional<Ping> answered =
        pings.unanswered.stream().filter(ping -> ping.number == number).findFirst();
    if (answered.isEmpty()) {
      return afterBytes(now);
    }
    // An uplink that beat the estimate brings forward all that is queued behind this ping.
    Duration early = max(Duration.ZERO, answered.get().leftAt.minus(now));
    List<Ping> unanswered =
        pings.unanswered.stream()
            .filter(ping -> ping.number > number)
            .map(ping -> ping.sooner(early))
            .toList();
    // Each round trip gives one sample, because pings delayed by one freeze all measure it.
    Duration sentAt = answered.get().sentAt;
    boolean fresh = pings.measuredAt == null || reached(sentAt, pings.measuredAt);
    Duration sample = min(now.minus(sentAt), hedgeDelay(timing).multipliedBy(3));
    Pings remaining = pings.with(pings.last, unanswered);
    return new SocketLiveness(
        id,
        traffic.with(now, traffic.drainedAt.minus(early)),
        fresh ? remaining.afterSample(sample, now) : remaining);
  }

  /** Returns from one and a half round trips on a steady link to three on a jittery one. */
  private Duration hedgeDelay(LinkTiming timing) {
    Duration roundTrip = pings.roundTrip;
    Duration margin =
        min(max(roundTrip.dividedBy(2), pings.jitter.multipliedBy(4)), roundTrip.multipliedBy(2));
    return max(timing.hedgeFloor(), roundTrip.plus(margin));
  }

  /**
   * Returns how long this socket may still speak after a candidate has greeted. It gets longer if
   * nothing has come since a proven write, because dropping it then may leave a message
   * unconfirmed.
   */
  Duration takeoverDelay() {
    Duration oneWay = pings.roundTrip.dividedBy(2);
    Duration wroteAt = traffic.provenWriteAt;
    return wroteAt != null && !reached(traffic.lastByteAt, wroteAt.plus(oneWay))
        ? max(MIN_TAKEOVER_DELAY_AFTER_PROMPT, pings.roundTrip.multipliedBy(3))
        : max(MIN_TAKEOVER_DELAY, oneWay);
  }

  /** Returns the next heartbeat. A silent turn is pinged sooner, but less often as time passes. */
  Duration nextPingAt(LinkTiming timing, boolean turnRunning) {
    Duration heartbeat = pings.last.sentAt.plus(timing.heartbeat());
    if (!turnRunning || !pings.unanswered.isEmpty()) {
      return heartbeat;
    }
    Duration silent = traffic.lastByteAt.minus(traffic.lastFrameAt);
    return min(heartbeat, traffic.lastByteAt.plus(max(TURN_SILENCE, silent.dividedBy(2))));
  }

  Optional<Duration> doubtAt(LinkTiming timing) {
    return pings.unanswered.stream()
        .findFirst()
        .map(ping -> max(ping.sentAt, traffic.lastByteAt).plus(ping.writeDelay()))
        .map(silentSince -> silentSince.plus(hedgeDelay(timing)));
  }

  /** Silence counts only after a ping, so that a suspend alone does not end a socket. */
  Optional<Duration> deadAt(LinkTiming timing) {
    return oldestUnansweredAt()
        .map(asked -> max(traffic.lastByteAt, asked.minus(timing.heartbeat())))
        .map(silentSince -> silentSince.plus(timing.deadAfter()));
  }

  /** Returns whether frames keep arriving while a ping stays unanswered, so our writes are lost. */
  boolean lostOneWay() {
    return oldestUnansweredAt()
        .filter(
            asked ->
                reached(traffic.lastFrameAt, max(asked, traffic.flowingSince).plus(ONE_WAY_LOSS)))
        .isPresent();
  }

  private Optional<Duration> oldestUnansweredAt() {
    return pings.unanswered.stream().findFirst().map(Ping::leftAt);
  }

  private SocketLiveness with(Traffic next) {
    return new SocketLiveness(id, next, pings);
  }
}
