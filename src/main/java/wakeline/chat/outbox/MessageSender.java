package wakeline.chat.outbox;

import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.RemoteChat;
import wakeline.link.PingAck;
import wakeline.store.StoreResult;

/**
 * Takes one chat's messages to the gateway, one at a time: prove, then send.
 *
 * <p>The order is: the chat is attached and idle; a pong; {@code sending} is committed; the write.
 * A message typed into a dead link is thus never written, and goes by itself on the next socket.
 * Doubt is left only by a cut within that last round trip, and {@link DeliveryResolver} deals with
 * that. If it finds no receipt on a gateway that keeps them, the very same request is written
 * again.
 */
public final class MessageSender {

  private static final Duration RETRY_DELAY = Duration.ofSeconds(2);

  /** The chat that the courier works for. */
  public interface Route {
    /** Whether a prompt written now would start a turn, and interrupt none. */
    boolean isClear();

    /** False while new work is held, or the right attachments are not in place. */
    boolean lets(OutboxMessage message);

    /** Whether a snapshot has been read since the last write, so that a message in it is found. */
    boolean isCurrent();

    /** Stamps the message with where the chat stands. */
    OutboxMessage stamp(OutboxMessage message, String submissionId);

    /** The gateway's answer to a write, with the message in the state that it is about to take. */
    void submitted(OutboxMessage message, RemoteChat.SubmitResult submission);

    void changed();
  }

  private enum Step {
    IDLE,
    PROVING,
    COMMITTING,
    WRITTEN,
    RESTING
  }

  private final ChatContext context;
  private final RemoteChat remote;
  private final Outbox outbox;
  private final Route route;
  private Step step = Step.IDLE;

  public MessageSender(ChatContext context, RemoteChat remote, Outbox outbox, Route route) {
    this.context = context;
    this.remote = remote;
    this.outbox = outbox;
    this.route = route;
  }

  /** Whether a {@code sending} message is in this courier's hands, so that its fate is not open. */
  public boolean isCarrying() {
    return step == Step.COMMITTING || step == Step.WRITTEN;
  }

  public boolean wouldStart() {
    return step == Step.IDLE && next().isPresent();
  }

  /** Starts on the next message, if it can go. */
  public void advance() {
    if (wouldStart()) {
      step = Step.PROVING;
      context.gateway().ping(this::proved);
    } else if (step == Step.IDLE) {
      outbox.head().filter(this::canRepeat).ifPresent(this::repeat);
    }
  }

  /** One that first went to a gateway without ids may have run there, and no id would tell. */
  private boolean canRepeat(OutboxMessage message) {
    return message.state() == State.SENDING
        && !message.submissionId().isEmpty()
        && route.isCurrent()
        && remote.keepsReceipts();
  }

  /** Only a receipt ends the doubt: a refusal of this write says nothing of the earlier one. */
  private void repeat(OutboxMessage message) {
    step = Step.WRITTEN;
    remote.submit(
        message.text(),
        message.attachments(),
        message.submissionId(),
        submission -> {
          step = Step.IDLE;
          OutboxMessage next =
              switch (submission) {
                case RemoteChat.Accepted _ -> message.withState(State.ACCEPTED, "");
                case RemoteChat.Refused(String reason) ->
                    message.withState(State.UNCONFIRMED, reason);
                case RemoteChat.Unconfirmed(String reason) ->
                    message.withState(State.UNCONFIRMED, reason);
                case RemoteChat.Unknown _, RemoteChat.NotTaken _ -> {
                  rest();
                  yield message;
                }
              };
          // Its turn may be anywhere by now, so a snapshot has to follow, as for a queued one.
          record(next, next.state() == State.ACCEPTED ? new RemoteChat.Accepted(true) : submission);
        });
  }

  private Optional<OutboxMessage> next() {
    return outbox
        .head()
        .filter(
            message -> message.state() == State.WAITING && route.isClear() && route.lets(message));
  }

  private void proved(Optional<PingAck> ack) {
    step = Step.IDLE;
    Optional<OutboxMessage> next = next();
    if (ack.isPresent() && next.isPresent()) {
      OutboxMessage message = next.get();
      if (message.isStale(context.loop().wall())) {
        outbox.set(
            message.withState(State.HELD, "It has waited over an hour. Should it still go?"));
      } else {
        step = Step.COMMITTING;
        OutboxMessage sending =
            route.stamp(message, remote.keepsReceipts() ? UUID.randomUUID().toString() : "");
        outbox.set(sending, result -> committed(sending, result, ack.get()));
      }
    }
    route.changed();
  }

  private void committed(OutboxMessage message, StoreResult<OutboxMessage> result, PingAck ack) {
    if (result instanceof StoreResult.Failed(String reason)) {
      outbox.set(message.withState(State.WAITING, reason));
      rest();
    } else if (outbox.hasLeftovers()) {
      outbox.set(message.withState(State.WAITING, ""));
      rest();
    } else if (context.gateway().isFresh(ack) && route.isClear()) {
      step = Step.WRITTEN;
      remote.submit(
          message.text(),
          message.attachments(),
          message.submissionId(),
          submission -> answered(message, submission));
    } else {
      outbox.set(message.withState(State.WAITING, ""));
      step = Step.IDLE;
    }
    route.changed();
  }

  private void answered(OutboxMessage message, RemoteChat.SubmitResult submission) {
    step = Step.IDLE;
    OutboxMessage next =
        switch (submission) {
          case RemoteChat.Accepted _ -> message.withState(State.ACCEPTED, "");
          case RemoteChat.Refused(String reason) -> message.withState(State.REFUSED, reason);
          case RemoteChat.Unconfirmed(String reason) ->
              message.withState(State.UNCONFIRMED, reason);
          case RemoteChat.Unknown _ ->
              message.withState(State.SENDING, "Checking whether it arrived.");
          case RemoteChat.NotTaken _ -> {
            rest();
            yield message.withState(State.WAITING, "");
          }
        };
    record(next, submission);
  }

  private void record(OutboxMessage next, RemoteChat.SubmitResult submission) {
    route.submitted(next, submission);
    outbox.set(next);
    route.changed();
  }

  /** Keeps a cause that lasts, such as a full disk, from spinning the loop. */
  private void rest() {
    step = Step.RESTING;
    context
        .loop()
        .schedule(
            RETRY_DELAY,
            () -> {
              step = Step.IDLE;
              route.changed();
            });
  }
}
