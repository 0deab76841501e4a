package wakeline.chat;

import java.time.Duration;
import java.util.Optional;
import wakeline.chat.Outgoing.State;
import wakeline.link.Proof;
import wakeline.store.Commit;

/**
 * Takes one chat's messages to the gateway, one at a time: prove, then send.
 *
 * <p>The order is: the chat is attached and idle; a pong; {@code sending} is committed; the write.
 * A message typed into a dead link is thus never written, and goes by itself on the next socket.
 * Doubt is left only by a cut within that last round trip, and {@link Inquest} deals with that.
 */
final class Courier {
  private static final Duration ASK_AFTER = Duration.ofHours(1);
  private static final Duration RETRY_AFTER = Duration.ofSeconds(2);

  /** The chat that the courier works for. */
  interface Route {
    /** Whether a prompt written now would start a turn, and interrupt none. */
    boolean isClear();

    /** Stamps the message with where the chat stands. */
    Outgoing stamp(Outgoing message);

    /** The gateway's answer to a write, with the message in the state that it is about to take. */
    void submitted(Outgoing message, RemoteChat.Submission submission);

    void changed();
  }

  private enum Step {
    IDLE,
    PROVING,
    COMMITTING,
    WRITTEN,
    RESTING
  }

  private final ChatServices services;
  private final RemoteChat remote;
  private final Outbox outbox;
  private final Route route;
  private Step step = Step.IDLE;

  Courier(ChatServices services, RemoteChat remote, Outbox outbox, Route route) {
    this.services = services;
    this.remote = remote;
    this.outbox = outbox;
    this.route = route;
  }

  /** Whether a {@code sending} message is in this courier's hands, so that its fate is not open. */
  boolean isCarrying() {
    return step == Step.COMMITTING || step == Step.WRITTEN;
  }

  boolean wouldStart() {
    return step == Step.IDLE && next().isPresent();
  }

  /** Starts on the next message, if it can go. */
  void advance() {
    if (wouldStart()) {
      step = Step.PROVING;
      services.gateway().prove(this::proved);
    }
  }

  private Optional<Outgoing> next() {
    return outbox.head().filter(message -> message.state() == State.WAITING && route.isClear());
  }

  private void proved(Optional<Proof> proof) {
    step = Step.IDLE;
    Optional<Outgoing> next = next();
    if (proof.isPresent() && next.isPresent()) {
      Outgoing message = next.get();
      if (message.enteredAt().plus(ASK_AFTER).isBefore(services.loop().wall())) {
        outbox.set(message.in(State.HELD, "It has waited over an hour. Should it still go?"));
      } else {
        step = Step.COMMITTING;
        Outgoing sending = route.stamp(message);
        outbox.set(sending, commit -> committed(sending, commit, proof.get()));
      }
    }
    route.changed();
  }

  private void committed(Outgoing message, Commit<Outgoing> commit, Proof proof) {
    if (commit instanceof Commit.Failed(String reason)) {
      outbox.set(message.in(State.WAITING, reason));
      rest();
    } else if (outbox.hasLeftovers()) {
      outbox.set(message.in(State.WAITING, ""));
      rest();
    } else if (services.gateway().stillHolds(proof) && route.isClear()) {
      step = Step.WRITTEN;
      remote.submit(message.text(), submission -> answered(message, submission));
    } else {
      outbox.set(message.in(State.WAITING, ""));
      step = Step.IDLE;
    }
    route.changed();
  }

  private void answered(Outgoing message, RemoteChat.Submission submission) {
    step = Step.IDLE;
    Outgoing next =
        switch (submission) {
          case RemoteChat.Accepted _ -> message.in(State.ACCEPTED, "");
          case RemoteChat.Refused(String reason) -> message.in(State.REFUSED, reason);
          case RemoteChat.Unknown _ -> message.in(State.SENDING, "Checking whether it arrived.");
          case RemoteChat.NotTaken _ -> {
            rest();
            yield message.in(State.WAITING, "");
          }
        };
    route.submitted(next, submission);
    outbox.set(next);
    route.changed();
  }

  /** Keeps a cause that lasts, such as a full disk, from spinning the loop. */
  private void rest() {
    step = Step.RESTING;
    services
        .loop()
        .schedule(
            RETRY_AFTER,
            () -> {
              step = Step.IDLE;
              route.changed();
            });
  }
}
