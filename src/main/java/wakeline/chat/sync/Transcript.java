package wakeline.chat.sync;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.GatewayChat;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TurnResult;
import wakeline.chat.replica.ChatCache;

/**
 * The turn that runs after a chat's finished history. Events build only this turn. The history
 * comes from the gateway's stored rows alone, which are fetched after every turn, so an error from
 * a lost event lasts no longer than that turn.
 */
public final class Transcript {
  private final ChatCache cache;
  private @Nullable Turn turn;
  private @Nullable TurnResult lastResult;
  private boolean settled = true;

  Transcript(ChatCache cache) {
    this.cache = cache;
  }

  /** Returns false if the last snapshot fell between two states, which no event will announce. */
  boolean isSettled() {
    return settled;
  }

  public Optional<Turn> turn() {
    return Optional.ofNullable(turn);
  }

  /** Returns the last turn's result, until the next turn begins. */
  public Optional<TurnResult> lastResult() {
    return Optional.ofNullable(lastResult);
  }

  /** Returns the running turn, and begins one if there is none. */
  Turn follow(String liveId) {
    return turn != null
        ? turn
        : begin(new Turn("", HistoryPosition.of(cache.history().rows()), liveId));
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
  void join(OutboxMessage message, GatewayChat chat) {
    if (turn != null && turn.mayNotBeFor(message, chat)) {
      // The ending of another client's turn must not be taken for that of this message's.
      turn = null;
    }
    join(message);
  }

  /** Follows the turn of an accepted message that is known to be running. */
  void join(OutboxMessage message) {
    boolean unseen = turn == null;
    follow(message);
    turn().filter(_ -> unseen).ifPresent(Turn::markGap);
  }

  /**
   * Ends the followed turn if it is over. No turn's start or end may have overtaken the snapshot.
   *
   * @return the turn, if it is over
   */
  Optional<Turn> endIfOver(GatewayChat chat) {
    ChatSnapshot.Inflight inflight = chat.snapshot().inflight();
    settled = inflight != null || !chat.snapshot().running();
    Turn followed = turn;
    if (followed == null || (inflight != null && followed.matches(inflight, chat.history()))) {
      return Optional.empty();
    }
    if (!settled) {
      followed.mayRerunOn(chat.snapshot().ids().live());
      return Optional.empty();
    }
    lastResult = followed.result(chat);
    turn = null;
    return Optional.of(followed);
  }

  /** Follows the turn that a snapshot shows running, whose reply has come this far. */
  void catchUp(String liveId, String prompt, String reply) {
    boolean unseen = turn == null;
    Turn running = follow(liveId);
    if (unseen) {
      running.markGap();
    }
    running.runsOn(liveId);
    running.catchUp(prompt, reply);
  }

  /** The chat is gone from the gateway, and any running turn with it. */
  Optional<TurnResult> abandon() {
    Optional<TurnResult> result = turn().filter(Turn::markReported).map(Turn::cutOff);
    turn = null;
    return result;
  }

  private Turn begin(Turn next) {
    turn = next;
    lastResult = null;
    return next;
  }
}
