package wakeline.link;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailure;

/**
 * All that the link knows. Times are on the loop's elapsed clock.
 *
 * @param generations how many dials have been made; each took the next number as its token
 * @param turnRunning whether the gateway should be talking, so that silence is worth a probe
 */
record LinkState(Phase phase, ReconnectBackoff backoff, long generations, boolean turnRunning) {
  static final LinkState INITIAL = new LinkState(new Stopped(), ReconnectBackoff.INITIAL, 0, false);

  sealed interface Phase {}

  record Stopped() implements Phase {}

  /** The gateway turned the credentials down. Only the user starts the link again. */
  record Refused(ConnectFailure failure) implements Phase {}

  /** No socket is current. There is no trouble yet during the very first dial. */
  record Down(Attempt attempt, @Nullable ConnectFailure failure) implements Phase {}

  record Up(SocketLiveness socket) implements Phase {}

  /**
   * The line is still current, but a ping is overdue and a candidate is on its way.
   *
   * @param oneWay whether only a pong, and no other frame, can clear the doubt
   */
  record Doubtful(SocketLiveness socket, Duration since, boolean oneWay, Attempt attempt)
      implements Phase {}

  /** The one dial that may exist at a time. */
  sealed interface Attempt {
    /** When this attempt next needs the machine's attention. */
    Duration deadline();
  }

  record Waiting(Duration deadline, Duration delay) implements Attempt {}

  /**
   * A socket on its way to {@code gateway.ready}.
   *
   * @param overdueFailure what to report at the deadline
   */
  record Dialing(
      long generation,
      Duration startedAt,
      Duration deadline,
      Progress progress,
      ConnectFailure overdueFailure)
      implements Attempt {

    Dialing until(Duration newDeadline, Progress newProgress) {
      return new Dialing(generation, startedAt, newDeadline, newProgress, overdueFailure);
    }

    Dialing withOverdueFailure(ConnectFailure failure) {
      return new Dialing(generation, startedAt, deadline, progress, failure);
    }
  }

  enum Progress {
    CONNECTING,
    /** Begun before the network changed, so it is probably doomed and gets little more time. */
    OUTDATED,
    /** Replaces an outdated dial. It keeps its full time, or a flapping network would starve it. */
    REPLACEMENT,
    OPEN
  }

  /** A ready candidate. The deadline is for its pong, and after that for the takeover. */
  record Candidate(SocketLiveness socket, Duration deadline, boolean answered) implements Attempt {}
}
