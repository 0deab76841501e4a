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
  private static final Duration TURN_SILENCE = Duration.ofSeconds(2);
  private static final Duration ONE_WAY_LOSS = Duration.ofSeconds(10);

  /** A ping waits behind a large write, so silence allows for an uplink as slow as this. */
  private static final long UPLINK_BYTES_PER_MILLI = 32;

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
   */
  record Traffic(
      Duration lastByteAt, Duration lastFrameAt, Duration flowingSince, Duration drainedAt) {}

  /**
   * Records one ping.
   *
   * @param leftAt when the writes ahead of it should have drained; later writes cannot delay it
   */
  record Ping(long number, Duration sentAt, Duration leftAt) {
    Ping sooner(Duration by) {
      return new Ping(number, sentAt, max(sentAt, leftAt.minus(by)));
    }
  }

  /**
   * Records the pings so far.
   *
   * @param roundTrip a smoothed value; before the first pong it is the length of the dial, which is
   *     longer
   */
  record Pings(
      Ping last, List<Ping> unanswered, Duration roundTrip, @Nullable Duration measuredAt) {
    boolean measured() {
      return measuredAt != null;
    }
  }

  static SocketLiveness ready(Identity id, Duration dialTook) {
    Duration now = id.readyAt();
    return new SocketLiveness(
        id,
        new Traffic(now, now, now, now),
        new Pings(new Ping(0, now, now), List.of(), dialTook, null));
  }

  long generation() {
    return id.generation();
  }

  SocketLiveness afterBytes(Duration now) {
    return with(new Traffic(now, traffic.lastFrameAt, traffic.flowingSince, traffic.drainedAt));
  }

  SocketLiveness afterFrame(Duration now) {
    boolean paused = reached(now, traffic.lastFrameAt.plus(ONE_WAY_LOSS.dividedBy(2)));
    return with(new Traffic(now, now, paused ? now : traffic.flowingSince, traffic.drainedAt));
  }

  SocketLiveness afterWrite(int bytes, Duration now) {
    Duration drainedAt = max(now, traffic.drainedAt).plusMillis(bytes / UPLINK_BYTES_PER_MILLI);
    return with(
        new Traffic(traffic.lastByteAt, traffic.lastFrameAt, traffic.flowingSince, drainedAt));
  }

  SocketLiveness afterPing(Duration now) {
    var ping = new Ping(pings.last.number + 1, now, max(now, traffic.drainedAt));
    // The oldest sets the deadlines; the bound only matters under endless one-way loss.
    List<Ping> unanswered =
        Stream.concat(pings.unanswered.stream().limit(31), Stream.of(ping)).toList();
    return new SocketLiveness(
        id, traffic, new Pings(ping, unanswered, pings.roundTrip, pings.measuredAt));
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
    return new SocketLiveness(
        id,
        new Traffic(now, traffic.lastFrameAt, traffic.flowingSince, traffic.drainedAt.minus(early)),
        fresh
            ? new Pings(pings.last, unanswered, smoothed(now.minus(sentAt), timing), now)
            : new Pings(pings.last, unanswered, pings.roundTrip, pings.measuredAt));
  }

  /** Caps a rise and follows a fall quickly, so one freeze does not slow down later detection. */
  private Duration smoothed(Duration sample, LinkTiming timing) {
    Duration capped = min(sample, hedgeDelay(timing).multipliedBy(3));
    if (!pings.measured()) {
      return capped;
    }
    Duration change = capped.minus(pings.roundTrip);
    return pings.roundTrip.plus(change.dividedBy(change.isNegative() ? 2 : 4));
  }

  static Duration hedgeDelay(LinkTiming timing, Duration roundTrip) {
    return max(timing.hedgeFloor(), roundTrip.multipliedBy(3));
  }

  private Duration hedgeDelay(LinkTiming timing) {
    return hedgeDelay(timing, pings.roundTrip);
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
    return oldestUnansweredAt()
        .map(asked -> max(asked, traffic.lastByteAt).plus(hedgeDelay(timing)));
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
