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
  private Optional<PingAck> lastReply = Optional.empty();
  private Optional<PingAck> lastAck = Optional.empty();

  /** This is set while a caller that lost its ping with an earlier socket has yet to ask again. */
  private boolean interrupted;

  /** Notes the reply to a call, which proves the socket as a pong would if it is as prompt. */
  void onReply(Instant sentAt, PingAck ack, Duration maxRoundTrip) {
    lastReply = Optional.of(ack).filter(_ -> within(maxRoundTrip, sentAt, ack.at()));
  }

  /**
   * Returns a reply that has only just arrived, in place of a ping that was lost with the last
   * socket. A message that was typed into a dead link then follows its chat's resume at once.
   */
  Optional<PingAck> takeRecentReply(Instant now, Duration maxAge) {
    Optional<PingAck> reply = lastReply.filter(ack -> interrupted && within(maxAge, ack.at(), now));
    interrupted = false;
    lastAck = reply.or(() -> lastAck);
    return reply;
  }

  boolean gaveAckWithin(Duration age, Instant now) {
    return lastAck.filter(ack -> within(age, ack.at(), now)).isPresent();
  }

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
      boolean prompt = within(maxRoundTrip, waiter.sentAt, ack.at());
      lastAck = prompt ? Optional.of(ack) : lastAck;
      waiter.callback.accept(prompt ? Optional.of(ack) : Optional.empty());
    }
  }

  private static boolean within(Duration limit, Instant from, Instant to) {
    return Duration.between(from, to).abs().compareTo(limit) <= 0;
  }

  /** The socket has ended. */
  void failAll() {
    lastReply = Optional.empty();
    lastAck = Optional.empty();
    interrupted |= !waiters.isEmpty();
    while (!waiters.isEmpty()) {
      waiters.remove().callback.accept(Optional.empty());
    }
  }
}
