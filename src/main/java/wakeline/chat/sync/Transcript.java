package wakeline.chat.sync;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.GatewayChat;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TurnResult;
import wakeline.chat.replica.ChatCache;
import wakeline.chat.view.ChatView;
import wakeline.loop.Clock;

/**
 * The turn that runs after a chat's finished history. Events build only this turn. The history
 * comes from the gateway's stored rows alone, which are fetched after every turn, so an error from
 * a lost event lasts no longer than that turn.
 */
public final class Transcript {
  private final ChatCache cache;
  private final Clock clock;
  private @Nullable Turn turn;
  private @Nullable TurnResult lastResult;
  private boolean settled = true;
  private Instant turnSeenAt = Instant.EPOCH;

  Transcript(ChatCache cache, Clock clock) {
    this.cache = cache;
    this.clock = clock;
  }

  /** Returns the running turn as it is shown. */
  public Optional<ChatView.Running> running() {
    return turn()
        .map(it -> new ChatView.Running(it.prompt(), it.entries(), it.hasGap(), turnSeenAt));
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

  /**
   * Follows the turn that has replaced the history's last ones. Its first events may have come
   * already.
   */
  void followReplacement(String prompt, String liveId) {
    Turn running = follow(liveId);
    running.moveTo(HistoryPosition.of(cache.history().rows()));
    running.learnPrompt(prompt);
  }

  /** Forgets how a turn ended that is no longer in the history. */
  void forgetLastResult() {
    lastResult = null;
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
    turnSeenAt = clock.wall();
    lastResult = null;
    return next;
  }
}
