package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.Request.Choice;
import wakeline.chat.model.TurnEvent;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.chat.common.RequestFormat;
import wakeline.hermes.chat.common.ToolCallParser;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.CallResult;

/**
 * Neutralizes an Allow that was written to Hermes 0.18 or 0.19 and never confirmed.
 *
 * <p>Such an Allow names only the chat's live id. A tunnel or a proxy can deliver it long after its
 * socket was reset, and it then approves whichever command waits, even in a later turn. So unless
 * it is known to have arrived, the turn is stopped, and then the live session is closed. The chat
 * goes on under a new live id, which the Allow does not name.
 */
final class UnconfirmedApproval {
  private static final String REASON =
      "The connection dropped as you allowed a command. This version of Hermes could have applied that"
          + " answer to a later command, so Wakeline stopped the turn. Send a message to go on.";

  private static final Duration RECHECK_DELAY = Duration.ofSeconds(1);

  private enum State {
    NONE,
    /** The Allow may have arrived, and only its reply was lost. */
    UNCHECKED,
    /** The Allow may still be on its way. */
    OUTSTANDING
  }

  private final ChatSocket socket;
  private final ToolCallFinder toolCalls;
  private final Consumer<TurnEvent> events;
  private final SessionCloser closer;
  private State state = State.NONE;
  private String liveId = "";
  private String toolId = "";

  /** Holds the Allow that awaits its reply, which is lost if Wakeline quits first. */
  private Optional<LostCall> inFlight = Optional.empty();

  /**
   * Holds the number of the socket on which a step is under way, or 0. A step left on an ended
   * socket is dropped.
   */
  private long busyOn;

  UnconfirmedApproval(
      ChatSocket socket,
      ToolCallFinder toolCalls,
      Consumer<TurnEvent> events,
      SessionCloser closer) {
    this.socket = socket;
    this.toolCalls = toolCalls;
    this.events = events;
    this.closer = closer;
  }

  void written(String sessionLiveId, String callId) {
    inFlight = Optional.of(LostCall.allow(sessionLiveId, callId));
    events.accept(new TurnEvent.LostCallChanged());
  }

  void answered(String sessionLiveId, String callId, CallResult<?> result) {
    inFlight = Optional.empty();
    if (result instanceof CallResult.MayHaveArrived) {
      record(sessionLiveId, callId);
    }
  }

  Optional<LostCall> lostCall() {
    return switch (state) {
      case NONE -> inFlight;
      case UNCHECKED -> Optional.of(LostCall.allow(liveId, toolId));
      case OUTSTANDING -> Optional.of(LostCall.allow(liveId, ""));
    };
  }

  /** Records an Allow whose socket ended before the reply. */
  void record(String sessionLiveId, String callId) {
    state = state == State.NONE ? State.UNCHECKED : State.OUTSTANDING;
    liveId = sessionLiveId;
    toolId = callId;
  }

  boolean isPending() {
    return state != State.NONE;
  }

  /** Takes the next step, based on the latest snapshot. */
  void review(String currentLiveId, String storedId, boolean running) {
    if (isPending() && currentLiveId.equals(liveId) && !running) {
      closer.request(liveId);
    }
    if (!currentLiveId.equals(liveId) || !running) {
      state = State.NONE;
      busyOn = 0;
    }
    if (state == State.NONE || busyOn == socket.number()) {
      return;
    }
    busyOn = socket.number();
    if (state == State.UNCHECKED) {
      check(storedId);
    } else {
      stopTurn();
    }
  }

  /** Stopping would kill an approved command halfway, so it is the last resort. */
  private void check(String storedId) {
    readCalls(
        storedId,
        calls -> {
          if (calls.filter(this::isOnlyOpenCommand).isPresent()) {
            denyIfWaiting(storedId);
          } else {
            conclude(calls.filter(this::wasApproved).isPresent());
          }
        });
  }

  /**
   * An open command either waits or runs, and only a denial can tell which. If nothing waits, the
   * rows are read again, because the request may have timed out meanwhile.
   */
  private void denyIfWaiting(String storedId) {
    state = State.OUTSTANDING;
    call(
        "approval.respond",
        HermesProtocol.session(liveId).put("choice", RequestFormat.wireName(Choice.DENY)),
        result -> {
          if (result instanceof CallResult.Ok(JsonNode reply)
              && reply.path("resolved").asInt() == 0) {
            state = isPending() ? State.UNCHECKED : State.NONE;
            readCalls(
                storedId,
                calls ->
                    conclude(
                        calls.filter(it -> isOnlyOpenCommand(it) || wasApproved(it)).isPresent()));
          } else {
            stopTurn();
          }
        });
  }

  private void conclude(boolean arrived) {
    if (arrived && state == State.UNCHECKED) {
      state = State.NONE;
      busyOn = 0;
      events.accept(new TurnEvent.LostCallChanged());
    } else {
      stopTurn();
    }
  }

  private boolean isOnlyOpenCommand(ToolCallFinder.TurnCalls calls) {
    return calls.open().size() == 1
        && calls.open().getFirst().id().equals(toolId)
        && calls.open().getFirst().tool().equals("terminal");
  }

  private boolean wasApproved(ToolCallFinder.TurnCalls calls) {
    return calls.finished().stream()
        .anyMatch(it -> it.id().equals(toolId) && ToolCallParser.wasApproved(it.content()));
  }

  private void stopTurn() {
    if (!isPending()) {
      // The turn has ended meanwhile, and its session is being closed.
      return;
    }
    state = State.OUTSTANDING;
    events.accept(new TurnEvent.Stopping(REASON));
    call(
        "session.interrupt",
        HermesProtocol.session(liveId),
        _ -> {
          busyOn = 0;
          // The turn's end causes the next snapshot, but the turn may have ended already.
          socket.loop().schedule(RECHECK_DELAY, this::recheck);
        });
  }

  private void recheck() {
    if (isPending()) {
      events.accept(new TurnEvent.Changed());
    }
  }

  private void readCalls(String storedId, Consumer<Optional<ToolCallFinder.TurnCalls>> callback) {
    long socketNumber = socket.number();
    toolCalls.find(
        storedId,
        calls -> {
          if (socketNumber == socket.number() && isPending()) {
            callback.accept(calls);
          }
        });
  }

  /** Reports only the gateway's own answer. After a lost one, the next socket starts over. */
  private void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> answered) {
    socket.call(
        method,
        params,
        result -> {
          switch (result) {
            case CallResult.Ok<?> _, CallResult.Rejected<?> _, CallResult.Failed<?> _ ->
                answered.accept(result);
            case CallResult.NeverSent<?> _, CallResult.MayHaveArrived<?> _ -> busyOn = 0;
          }
        });
  }
}
