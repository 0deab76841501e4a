package wakeline.chat.sync;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TurnResult;

/**
 * A chat's finished history and the turn that runs after it. Events build only the running turn.
 * History comes from snapshots alone, and one follows the end of every turn, so an error from a
 * lost event lasts no longer than that turn.
 */
public final class Transcript {
  private List<Entry> history = List.of();
  private @Nullable Turn turn;
  private @Nullable TurnResult lastResult;
  private boolean settled = true;

  /** Returns false if the last snapshot fell between two states, which no event will announce. */
  boolean isSettled() {
    return settled;
  }

  public List<Entry> history() {
    return history;
  }

  public Optional<Turn> turn() {
    return Optional.ofNullable(turn);
  }

  /** Returns the last turn's result, until the next turn begins. */
  public Optional<TurnResult> lastResult() {
    return Optional.ofNullable(lastResult);
  }

  void restore(List<Entry> cached) {
    history = cached;
  }

  /** Returns the running turn, and begins one if there is none. */
  Turn follow(String liveId) {
    return turn != null ? turn : begin(new Turn("", HistoryPosition.of(history), liveId));
  }

  /** The gateway has accepted this message, so its turn runs or has run. */
  void follow(OutboxMessage message) {
    if (turn == null) {
      begin(new Turn(message.text(), message.position(), message.liveId()));
    } else {
      turn.learnPrompt(message.text());
    }
  }

  /** Follows the turn of an accepted message, whose start may have been missed. */
  void join(OutboxMessage message) {
    boolean unseen = turn == null;
    follow(message);
    turn().filter(_ -> unseen).ifPresent(Turn::markGap);
  }

  /**
   * Brings the transcript up to a snapshot that no turn's start or end has overtaken.
   *
   * @return the result of the turn that was being followed, if it is over
   */
  Optional<TurnResult> reconcile(ChatSnapshot snapshot) {
    ChatSnapshot.Inflight inflight = snapshot.inflight();
    // For a moment at its end, a turn is both in flight and in the history. Only the position of a
    // followed turn distinguishes that from the same exchange happening a second time.
    if (inflight != null
        && inflight.isAtEndOf(snapshot.history())
        && (turn == null || !turn.matches(inflight, snapshot.history()))) {
      inflight = null;
    }
    settled = inflight != null || !snapshot.running();
    Optional<TurnResult> result = Optional.empty();
    List<Entry> watched = List.of();
    if (turn != null) {
      if (!settled) {
        // The gateway is between two states. The turn's rows may be in the history already, and
        // would show twice.
        turn.mayRerunOn(snapshot.ids().live());
        return result;
      }
      if (inflight == null || !turn.matches(inflight, snapshot.history())) {
        lastResult = turn.result(snapshot);
        result = Optional.of(lastResult);
        watched = turn.entries();
        turn = null;
      }
    }
    history = HistoryEnricher.merge(snapshot.history(), history, watched);
    if (inflight != null) {
      boolean unseen = turn == null;
      Turn running = follow(snapshot.ids().live());
      if (unseen) {
        running.markGap();
      }
      running.runsOn(snapshot.ids().live());
      running.catchUp(inflight);
    }
    return result;
  }

  /** The chat is gone from the gateway, and any running turn with it. */
  Optional<TurnResult> abandon() {
    Optional<TurnResult> result = turn().map(Turn::cutOff);
    turn = null;
    return result;
  }

  private Turn begin(Turn next) {
    turn = next;
    lastResult = null;
    return next;
  }
}
