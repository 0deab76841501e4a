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
 * Tells the gateway to discard a turn that its crash interrupted. Nobody knows how much of the turn
 * was done, so the user decides. For a message in the outbox, the decision is Send again or
 * Discard, and can be made offline. Any other turn is asked about on a card.
 */
public final class LostTurnTracker {
  private final RemoteChat remote;
  private final Outbox outbox;
  private Receipts.@Nullable LostTurn lost;
  private boolean reported;

  /** This names the submission whose turn the user has discarded, until the gateway has too. */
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

  /** Reads a snapshot, and returns every request that the user is to be shown. */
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

  /** Passes on the user's decision, once for each snapshot that shows the gateway waiting. */
  void reportDecision(Runnable done) {
    if (lost == null) {
      discarded = "";
    } else if (!reported && hasDecision() && discarded.equals(lost.submissionId())) {
      reported = true;
      remote.answer(lost.question(), lost.consent(), _ -> done.run());
    }
  }
}
