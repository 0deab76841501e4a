package wakeline.link;

import static wakeline.loop.Durations.min;
import static wakeline.loop.Durations.reached;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import wakeline.link.LinkState.Doubtful;
import wakeline.link.LinkState.Down;
import wakeline.link.LinkState.Refused;
import wakeline.link.LinkState.Stopped;
import wakeline.link.LinkState.Up;

/**
 * Computes the link's next state and effects from a state, an input and the time. It does no I/O
 * and reads no clock. {@link LinkRules} has the rules, and {@code docs/architecture.md} the
 * diagram.
 *
 * @param jitter random numbers from 0 to 1
 */
record LinkMachine(LinkTiming timing, DoubleSupplier jitter) {

  /** A doubt that clears sooner than this is never shown. */
  static final Duration DOUBT_SHOWS_AFTER = Duration.ofSeconds(1);

  record Step(LinkState state, List<LinkEffect> effects) {}

  Step step(LinkState state, LinkInput input, Duration now) {
    return new LinkRules(this, state, now).apply(input);
  }

  /** Returns when the next tick is due, so that the driver needs only one timer. */
  Optional<Duration> nextDeadline(LinkState state, Duration now) {
    return switch (state.phase()) {
      case Stopped _, Refused _ -> Optional.empty();
      case Down down -> Optional.of(down.attempt().deadline());
      case Up(SocketLiveness socket) -> {
        Duration next = socketDeadline(socket, state);
        yield Optional.of(min(next, socket.doubtAt(timing).orElse(next)));
      }
      case Doubtful doubt -> {
        Duration next = min(socketDeadline(doubt.socket(), state), doubt.attempt().deadline());
        Duration shows = doubt.since().plus(DOUBT_SHOWS_AFTER);
        yield Optional.of(reached(now, shows) ? next : min(next, shows));
      }
    };
  }

  private Duration socketDeadline(SocketLiveness socket, LinkState state) {
    Duration ping = socket.nextPingAt(timing, state.turnRunning());
    return min(ping, socket.deadAt(timing).orElse(ping));
  }
}
