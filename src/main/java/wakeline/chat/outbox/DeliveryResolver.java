package wakeline.chat.outbox;

import static wakeline.loop.Durations.reached;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.Receipts;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.loop.Clock;

/**
 * Decides from snapshots what became of the message that last left this machine. It never sends
 * again on a guess, because a prompt can run shell commands: what it cannot find, it asks about.
 * Where the gateway keeps receipts there is no guess, and {@link MessageSender} just sends it
 * again.
 */
public final class DeliveryResolver {
  /**
   * A prompt still in the old socket's queue gets this long to turn up before the user is asked.
   */
  private static final Duration SECOND_LOOK = Duration.ofMillis(1500);

  private static final String NOT_FOUND =
      "The link dropped as this was sent, and the gateway shows no sign of it.";
  private static final String DROPPED = "The gateway queued this, and now shows no sign of it.";
  private static final String CUT_OFF = "The gateway went down before it had answered.";
  private static final String STALE =
      "This left over an hour ago, and the gateway shows no sign of it. Should it still go?";
  private static final String GONE = "The gateway no longer has this chat.";

  private final Clock clock;
  private final Outbox outbox;
  private @Nullable Duration firstMissedAt;

  public DeliveryResolver(Clock clock, Outbox outbox) {
    this.clock = clock;
    this.outbox = outbox;
  }

  /** Whether a message is being looked for, so that snapshots should keep coming. */
  public boolean isOpen() {
    return outbox.head().filter(DeliveryResolver::isInDoubt).isPresent();
  }

  /**
   * Looks for a message whose answer was lost.
   *
   * @return the accepted message, if there is one, found now or earlier
   */
  public Optional<OutboxMessage> look(ChatSnapshot snapshot) {
    Optional<OutboxMessage> doubted = outbox.head().filter(DeliveryResolver::isInDoubt);
    if (doubted.isEmpty()) {
      firstMissedAt = null;
    } else if (doubted.get().isTraceableIn(snapshot)) {
      firstMissedAt = null;
      trace(doubted.get(), snapshot);
    } else if (doubted.get().isUnderWayIn(snapshot) || doubted.get().isInHistoryOf(snapshot)) {
      firstMissedAt = null;
      outbox.set(doubted.get().withState(State.ACCEPTED, ""));
    } else if (doubted.get().state() == State.SENDING) {
      missed(doubted.get());
    }
    return accepted();
  }

  /** Whether a finished turn may be that of a message which only a second write can place. */
  public boolean awaitsReceipt(ChatSnapshot snapshot) {
    return outbox
        .head()
        .filter(it -> it.state() == State.SENDING)
        .filter(it -> it.isTraceableIn(snapshot) && it.isInHistoryOf(snapshot))
        .isPresent();
  }

  /** The same words may be someone else's, so they count only if the other choice is to ask. */
  private void trace(OutboxMessage message, ChatSnapshot snapshot) {
    boolean stale = message.isStale(clock.wall());
    if (message.stageIn(snapshot).isPresent() || (stale && message.isInHistoryOf(snapshot))) {
      outbox.set(message.withState(State.ACCEPTED, ""));
    } else if (stale && message.state() == State.SENDING) {
      outbox.set(message.withState(State.HELD, STALE));
    }
  }

  private void missed(OutboxMessage message) {
    if (firstMissedAt == null) {
      firstMissedAt = clock.elapsed();
    } else if (reached(clock.elapsed(), firstMissedAt.plus(SECOND_LOOK))) {
      firstMissedAt = null;
      outbox.set(message.withState(State.UNCONFIRMED, NOT_FOUND));
    }
  }

  /** A turn is over. The accepted message leaves the outbox only if its words are safe. */
  public void turnOver(TurnResult result, ChatSnapshot snapshot) {
    if (result.prompt().isEmpty() && result.ending() == TurnEnding.ANSWERED) {
      // The gateway has rerun by itself what we had taken for dead.
      outbox
          .head()
          .filter(it -> it.state() == State.CUT_OFF)
          .filter(
              it ->
                  HistoryPosition.containsPrompt(
                      HistoryPosition.of(snapshot.history()).lastPrompt(), it.text()))
          .ifPresent(outbox::retire);
    }
    OutboxMessage message = accepted().orElse(null);
    if (message != null && message.isTraceableIn(snapshot)) {
      settleByReceipt(message, result, snapshot);
      return;
    }
    if (message == null || (message.isUnderWayIn(snapshot) && !message.isInHistoryOf(snapshot))) {
      return;
    }
    boolean itsTurn = HistoryPosition.containsPrompt(result.prompt(), message.text());
    if (result.ending() == TurnEnding.CUT_OFF) {
      outbox.set(message.withState(State.CUT_OFF, CUT_OFF));
    } else if (message.isInHistoryOf(snapshot)
        || (itsTurn && result.ending() == TurnEnding.ANSWERED)) {
      outbox.retire(message);
    } else if (itsTurn) {
      refuse(message, result);
    } else {
      outbox.set(message.withState(State.UNCONFIRMED, DROPPED));
    }
  }

  /** An admitted prompt is never dropped, so one that is no longer pending has had its turn. */
  private void settleByReceipt(OutboxMessage message, TurnResult result, ChatSnapshot snapshot) {
    Optional<Receipts.Stage> stage = message.stageIn(snapshot);
    boolean pending = stage.filter(it -> it != Receipts.Stage.OVER).isPresent();
    if (stage.equals(Optional.of(Receipts.Stage.LOST))) {
      outbox.set(message.withState(State.CUT_OFF, CUT_OFF));
    } else if (!pending && HistoryPosition.containsPrompt(result.prompt(), message.text())) {
      if (stage.isPresent()
          || message.isInHistoryOf(snapshot)
          || result.ending() == TurnEnding.ANSWERED) {
        outbox.retire(message);
      } else {
        refuse(message, result);
      }
    }
  }

  private void refuse(OutboxMessage message, TurnResult result) {
    String why = result.problem().isEmpty() ? "The turn ended before it began." : result.problem();
    outbox.set(message.withState(State.REFUSED, why));
  }

  /** The gateway knows the chat by neither id. */
  public void chatGone(boolean established, boolean keepsReceipts) {
    for (OutboxMessage message : outbox.messages()) {
      if (established && message.state() != State.REFUSED) {
        outbox.set(message.withState(State.REFUSED, GONE));
      } else if (isInDoubt(message) && message.submissionId().isEmpty() == keepsReceipts) {
        // It went to a server of another dialect, whose chats this one may not see.
        outbox.set(message.withState(State.UNCONFIRMED, NOT_FOUND));
      } else if (isInDoubt(message)) {
        // A first prompt stores its chat, so this one never ran, and its live id is dead.
        outbox.set(message.withState(State.WAITING, ""));
      }
    }
    firstMissedAt = null;
  }

  private Optional<OutboxMessage> accepted() {
    return outbox.head().filter(message -> message.state() == State.ACCEPTED);
  }

  private static boolean isInDoubt(OutboxMessage message) {
    return message.state() == State.SENDING || message.state() == State.UNCONFIRMED;
  }
}
