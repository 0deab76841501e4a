package wakeline.link;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailure;

/**
 * Holds the link's whole state. Times are on the loop's elapsed clock.
 *
 * @param generations how many dials have been made; each took the next number
 * @param turnRunning whether the gateway should be sending, so that silence is worth a probe
 */
record LinkState(Phase phase, ReconnectBackoff backoff, long generations, boolean turnRunning) {
  static final LinkState INITIAL = new LinkState(new Stopped(), ReconnectBackoff.INITIAL, 0, false);

  sealed interface Phase {}

  record Stopped() implements Phase {}

  /** The gateway turned the credentials down. Only the user starts the link again. */
  record Refused(ConnectFailure failure) implements Phase {}

  /** No socket is current. The failure is null during the very first dial. */
  record Down(Attempt attempt, @Nullable ConnectFailure failure) implements Phase {}

  record Up(SocketLiveness socket) implements Phase {}

  /**
   * The socket is still current, but a ping is overdue and a candidate is being dialled.
   *
   * @param oneWay whether only a pong, and no other frame, can clear the doubt
   */
  record Doubtful(SocketLiveness socket, Duration since, boolean oneWay, Attempt attempt)
      implements Phase {}

  /** Tracks the one dial that may exist at a time. */
  sealed interface Attempt {
    /** Returns when this attempt next needs a tick. */
    Duration deadline();
  }

  record Waiting(Duration deadline, Duration delay) implements Attempt {}

  /**
   * A socket is being dialled, and has not yet received {@code gateway.ready}.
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
    /** The dial began before the network changed, so it will probably fail and gets less time. */
    OUTDATED,
    /** The dial replaces an outdated one. It keeps its full time, even on a flapping network. */
    REPLACEMENT,
    OPEN
  }

  /** A second socket has greeted, and takes over at the deadline. */
  record Candidate(SocketLiveness socket, Duration deadline) implements Attempt {}
}
