package wakeline.link;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;

/** Those who wait for a ping on the current socket to be answered, in the order of their pings. */
final class PendingProofs {
  private record Wait(long ping, Instant askedAt, Consumer<Optional<Proof>> done) {}

  private final Queue<Wait> waits = new ArrayDeque<>();

  void add(long ping, Instant now, Consumer<Optional<Proof>> done) {
    waits.add(new Wait(ping, now, done));
  }

  /**
   * Ends the waits that this pong answers. A pong that took longer than {@code patience} proves
   * nothing about now: it may have lain in the socket's buffer through a sleep.
   */
  void ponged(long ping, Proof proof, Duration patience) {
    while (!waits.isEmpty() && waits.element().ping <= ping) {
      Wait wait = waits.remove();
      boolean prompt = Duration.between(wait.askedAt, proof.at()).abs().compareTo(patience) <= 0;
      wait.done.accept(prompt ? Optional.of(proof) : Optional.empty());
    }
  }

  void failAll() {
    while (!waits.isEmpty()) {
      waits.remove().done.accept(Optional.empty());
    }
  }
}
