package wakeline.chat.sync;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Receipts;
import wakeline.chat.model.Request;
import wakeline.chat.outbox.Outbox;
import wakeline.chat.port.RemoteChat;

/**
 * Lets a turn go that died with a gateway which waits to be told so. Nobody knows how much of it
 * was done, so that is the user's decision. For a message of ours, it is Send again or Discard,
 * which can be said offline. Any other turn is asked about on a card.
 */
public final class LostTurnTracker {
  private final RemoteChat remote;
  private final Outbox outbox;
  private Receipts.@Nullable LostTurn lost;
  private boolean reported;

  /** The submission whose turn the user has discarded, until the gateway has discarded it too. */
  private String discarded = "";

  LostTurnTracker(RemoteChat remote, Outbox outbox) {
    this.remote = remote;
    this.outbox = outbox;
  }

  public boolean blocksChat() {
    return lost != null;
  }

  public void discard(String submissionId) {
    discarded = submissionId;
  }

  boolean hasDecision() {
    return !discarded.isEmpty();
  }

  /** Takes note of a snapshot, and returns all that the user is to be asked. */
  List<Request> reconcile(ChatSnapshot snapshot) {
    lost = snapshot.lostTurn().orElse(null);
    reported = false;
    if (lost != null && hasDecision() && discarded.equals(lost.submissionId())) {
      return snapshot.requests();
    }
    discarded = "";
    return lost == null || outbox.state().showsTurnOf(lost.submissionId())
        ? snapshot.requests()
        : Stream.concat(snapshot.requests().stream(), Stream.of(lost.question())).toList();
  }

  /** Tells the gateway of the user's decision, once for each snapshot that shows it waiting. */
  void reportDecision(Runnable done) {
    if (lost == null) {
      discarded = "";
    } else if (!reported && hasDecision() && discarded.equals(lost.submissionId())) {
      reported = true;
      remote.answer(lost.question(), lost.consent(), _ -> done.run());
    }
  }
}
