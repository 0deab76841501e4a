package wakeline.link;

import static wakeline.loop.Durations.reached;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import wakeline.link.LinkState.Doubtful;
import wakeline.link.LinkState.Down;
import wakeline.link.LinkState.Refused;
import wakeline.link.LinkState.Stopped;
import wakeline.link.LinkState.Up;
import wakeline.link.LinkState.Waiting;
import wakeline.loop.Clock;
import wakeline.net.ConnectFailure;
import wakeline.net.Remedy;

/**
 * Describes the link as the user should see it.
 *
 * @param generation the current socket's number, or 0 if there is none
 * @param reconnecting the next retry, while the link waits for it
 */
public record LinkStatus(
    State state,
    long generation,
    @Nullable Duration roundTrip,
    @Nullable ConnectFailure failure,
    @Nullable Reconnecting reconnecting) {

  public static final LinkStatus STARTING = new LinkStatus(State.CONNECTING, 0, null, null, null);

  public enum State {
    CONNECTING,
    CONNECTED,
    DOUBTFUL,
    RECONNECTING,
    REFUSED
  }

  /** Announces one retry, as {@code gateway.reconnecting} does. */
  public record Reconnecting(int attempt, Duration delay, Instant at) {}

  /** Returns the status after a step. A retry's announcement stays equal while the wait lasts. */
  LinkStatus next(LinkState before, LinkState link, Clock clock) {
    return switch (link.phase()) {
      case Stopped _ -> STARTING;
      case Refused refused -> new LinkStatus(State.REFUSED, 0, null, refused.failure(), null);
      case Down down when down.equals(before.phase()) -> this;
      case Down down ->
          new LinkStatus(
              down.failure() == null ? State.CONNECTING : State.RECONNECTING,
              0,
              null,
              down.failure(),
              down.attempt() instanceof Waiting wait
                  ? new Reconnecting(
                      link.backoff().attempt(), wait.delay(), clock.wall().plus(wait.delay()))
                  : null);
      case Up(SocketLiveness socket) -> connected(socket);
      case Doubtful doubt ->
          reached(clock.elapsed(), doubt.since().plus(LinkMachine.DOUBT_SHOWS_AFTER))
              ? new LinkStatus(State.DOUBTFUL, doubt.socket().generation(), null, null, null)
              : connected(doubt.socket());
    };
  }

  private static LinkStatus connected(SocketLiveness socket) {
    Duration roundTrip = socket.pings().measured() ? socket.pings().roundTrip() : null;
    return new LinkStatus(State.CONNECTED, socket.generation(), roundTrip, null, null);
  }

  /** Returns what the user can do about the last failure, if there is one. */
  public Remedy remedy() {
    return failure == null ? Remedy.NONE : failure.remedy();
  }
}
