package wakeline.link;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;

/** Tracks the callers that wait for a pong on the current socket, in the order of their pings. */
final class PendingPings {
  private record Waiter(long ping, Instant sentAt, Consumer<Optional<PingAck>> callback) {}

  private final Queue<Waiter> waiters = new ArrayDeque<>();

  void add(long ping, Instant now, Consumer<Optional<PingAck>> callback) {
    waiters.add(new Waiter(ping, now, callback));
  }

  /**
   * Completes the waiters that this pong answers. A pong slower than {@code maxRoundTrip} gives no
   * ack, because it may have waited in the socket's buffer through a sleep.
   */
  void onPong(long ping, PingAck ack, Duration maxRoundTrip) {
    while (!waiters.isEmpty() && waiters.element().ping <= ping) {
      Waiter waiter = waiters.remove();
      boolean prompt = Duration.between(waiter.sentAt, ack.at()).abs().compareTo(maxRoundTrip) <= 0;
      waiter.callback.accept(prompt ? Optional.of(ack) : Optional.empty());
    }
  }

  void failAll() {
    while (!waiters.isEmpty()) {
      waiters.remove().callback.accept(Optional.empty());
    }
  }
}
