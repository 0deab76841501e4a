package wakeline.chat;

import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import wakeline.chat.Outgoing.State;
import wakeline.link.PingAck;
import wakeline.store.Commit;

/**
 * Takes one chat's messages to the gateway, one at a time: prove, then send.
 *
 * <p>The order is: the chat is attached and idle; a pong; {@code sending} is committed; the write.
 * A message typed into a dead link is thus never written, and goes by itself on the next socket.
 * Doubt is left only by a cut within that last round trip, and {@link Inquest} deals with that. If
 * it finds no receipt on a gateway that keeps them, the very same request is written again.
 */
final class Courier {

  private static final Duration RETRY_AFTER = Duration.ofSeconds(2);

  /** The chat that the courier works for. */
  interface Route {
    /** Whether a prompt written now would start a turn, and interrupt none. */
    boolean isClear();

    /** False while new work is held, or the right attachments are not in place. */
    boolean lets(Outgoing message);

    /** Whether a snapshot has been read since the last write, so that a message in it is found. */
    boolean isCurrent();

    /** Stamps the message with where the chat stands. */
    Outgoing stamp(Outgoing message, String submissionId);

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
    } else if (step == Step.IDLE) {
      outbox.head().filter(this::canRepeat).ifPresent(this::repeat);
    }
  }

  /** One that first went to a gateway without ids may have run there, and no id would tell. */
  private boolean canRepeat(Outgoing message) {
    return message.state() == State.SENDING
        && !message.submissionId().isEmpty()
        && route.isCurrent()
        && remote.keepsReceipts();
  }

  /** Only a receipt ends the doubt: a refusal of this write says nothing of the earlier one. */
  private void repeat(Outgoing message) {
    step = Step.WRITTEN;
    remote.submit(
        message.text(),
        message.enclosures(),
        message.submissionId(),
        submission -> {
          step = Step.IDLE;
          Outgoing next =
              switch (submission) {
                case RemoteChat.Accepted _ -> message.in(State.ACCEPTED, "");
                case RemoteChat.Refused(String reason) -> message.in(State.UNCONFIRMED, reason);
                case RemoteChat.Unconfirmed(String reason) -> message.in(State.UNCONFIRMED, reason);
                case RemoteChat.Unknown _, RemoteChat.NotTaken _ -> {
                  rest();
                  yield message;
                }
              };
          // Its turn may be anywhere by now, so a snapshot has to follow, as for a queued one.
          record(next, next.state() == State.ACCEPTED ? new RemoteChat.Accepted(true) : submission);
        });
  }

  private Optional<Outgoing> next() {
    return outbox
        .head()
        .filter(
            message -> message.state() == State.WAITING && route.isClear() && route.lets(message));
  }

  private void proved(Optional<PingAck> ack) {
    step = Step.IDLE;
    Optional<Outgoing> next = next();
    if (ack.isPresent() && next.isPresent()) {
      Outgoing message = next.get();
      if (message.isStale(services.loop().wall())) {
        outbox.set(message.in(State.HELD, "It has waited over an hour. Should it still go?"));
      } else {
        step = Step.COMMITTING;
        Outgoing sending =
            route.stamp(message, remote.keepsReceipts() ? UUID.randomUUID().toString() : "");
        outbox.set(sending, commit -> committed(sending, commit, ack.get()));
      }
    }
    route.changed();
  }

  private void committed(Outgoing message, Commit<Outgoing> commit, PingAck ack) {
    if (commit instanceof Commit.Failed(String reason)) {
      outbox.set(message.in(State.WAITING, reason));
      rest();
    } else if (outbox.hasLeftovers()) {
      outbox.set(message.in(State.WAITING, ""));
      rest();
    } else if (services.gateway().stillHolds(ack) && route.isClear()) {
      step = Step.WRITTEN;
      remote.submit(
          message.text(),
          message.enclosures(),
          message.submissionId(),
          submission -> answered(message, submission));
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
          case RemoteChat.Unconfirmed(String reason) -> message.in(State.UNCONFIRMED, reason);
          case RemoteChat.Unknown _ -> message.in(State.SENDING, "Checking whether it arrived.");
          case RemoteChat.NotTaken _ -> {
            rest();
            yield message.in(State.WAITING, "");
          }
        };
    record(next, submission);
  }

  private void record(Outgoing next, RemoteChat.Submission submission) {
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
