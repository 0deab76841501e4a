package wakeline.hermes.chat.canonical;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.TurnEvent;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.net.ConnectFailure;

/**
 * Delivers one canonical chat's events, each once and in order. Their numbers hold for the chat's
 * own epoch, which can change without a restart. A snapshot names the last event that it includes.
 */
final class CanonicalEventStream {
  /** This is half of Hermes's buffer, so that a fast turn does not evict them during the call. */
  private static final int MAX_RECALLED_EVENTS = 256;

  private final CanonicalClient client;
  private final ChatSocket socket;
  private final ChatSession session;
  private final CanonicalTurnTracker turn;
  private final Consumer<TurnEvent> events;
  private String epoch = "";

  /** The same replay would end the next socket too, so the next attach skips it. */
  private boolean replayTooLarge;

  private long lastSeq;

  CanonicalEventStream(
      CanonicalClient client,
      ChatSocket socket,
      CanonicalTurnTracker turn,
      Consumer<TurnEvent> events) {
    this.client = client;
    this.socket = socket;
    this.session = new ChatSession(socket, events, this::onEvent);
    this.turn = turn;
    this.events = events;
  }

  ChatSession session() {
    return session;
  }

  /**
   * Delivers the events up to a new snapshot, or else a gap, and then subscribes.
   *
   * @param callback gets false if the socket ended first
   */
  void catchUp(JsonNode snapshot, Consumer<Boolean> callback) {
    if (!continuesIn(snapshot)) {
      skipTo(snapshot, callback);
    } else if (lastSeq >= lastSeqOf(snapshot)) {
      subscribe(snapshot, callback);
    } else {
      replay(
          snapshot,
          lastSeq,
          callback,
          missed -> {
            missed.forEach(this::receiveEvent);
            if (continuesIn(snapshot) && lastSeq >= lastSeqOf(snapshot)) {
              subscribe(snapshot, callback);
            } else {
              skipTo(snapshot, callback);
            }
          });
    }
  }

  /** Reports a gap, and recovers as much of the running turn's text as Hermes's buffer holds. */
  private void skipTo(JsonNode snapshot, Consumer<Boolean> callback) {
    session.detach();
    long head = lastSeqOf(snapshot);
    long from = Math.max(continuesIn(snapshot) ? lastSeq : 0, head - MAX_RECALLED_EVENTS);
    Consumer<JsonNode> proceed =
        recent -> {
          epoch = Json.text(snapshot, "replay_epoch");
          lastSeq = head;
          turn.markGap();
          turn.adopt(PromptQueue.parse(snapshot));
          recent.valueStream().filter(it -> it.path("seq").asLong() <= head).forEach(turn::recall);
          events.accept(new TurnEvent.Gap());
          subscribe(snapshot, callback);
        };
    if (snapshot.path("running").booleanValue()) {
      replay(snapshot, from, callback, proceed);
    } else {
      proceed.accept(MissingNode.getInstance());
    }
  }

  /** Hermes answers with every event after this one, or with none. */
  private void replay(
      JsonNode snapshot, long after, Consumer<Boolean> callback, Consumer<JsonNode> replayed) {
    if (replayTooLarge || !client.replaysEvents()) {
      replayed.accept(MissingNode.getInstance());
      return;
    }
    socket.call(
        "session.events.since",
        socket
            .withProfile(HermesProtocol.session(Json.text(snapshot, "session_id")))
            .put("replay_epoch", Json.text(snapshot, "replay_epoch"))
            .put("last_sequence", after),
        result -> {
          switch (result) {
            case CallResult.Ok(JsonNode replay) -> replayed.accept(replay.path("events"));
            case CallResult.Rejected<?> _, CallResult.Failed<?> _ ->
                replayed.accept(MissingNode.getInstance());
            case CallResult.NeverSent<?> _ -> callback.accept(false);
            case CallResult.MayHaveArrived(ConnectFailure failure) -> {
              replayTooLarge = failure.kind() == ConnectFailure.Kind.TOO_LARGE;
              callback.accept(false);
            }
          }
        });
  }

  private void subscribe(JsonNode snapshot, Consumer<Boolean> callback) {
    if (lastSeq == lastSeqOf(snapshot)) {
      turn.adopt(PromptQueue.parse(snapshot));
    }
    replayTooLarge = false;
    session.attach(Json.text(snapshot, "session_id"), List.of());
    callback.accept(true);
  }

  private void onEvent(JsonNode event) {
    if (Json.text(event, "type").equals("session.replay_gap")) {
      // Hermes drops the subscription of a slow reader, but keeps its socket open.
      session.detach();
      events.accept(new TurnEvent.Changed());
    } else {
      receiveEvent(event);
    }
  }

  private void receiveEvent(JsonNode event) {
    if (event.path("seq").isIntegralNumber()) {
      long seq = event.path("seq").longValue();
      if (!Json.text(event, "replay_epoch").equals(epoch)) {
        epoch = Json.text(event, "replay_epoch");
        lastSeq = 0;
      }
      if (seq <= lastSeq) {
        return;
      }
      if (seq > lastSeq + 1) {
        turn.markGap();
        events.accept(new TurnEvent.Gap());
        events.accept(new TurnEvent.Changed());
      }
      lastSeq = seq;
    }
    turn.read(event).ifPresent(events);
  }

  private boolean continuesIn(JsonNode snapshot) {
    return Json.text(snapshot, "session_id").equals(session.id())
        && Json.text(snapshot, "replay_epoch").equals(epoch);
  }

  private static long lastSeqOf(JsonNode snapshot) {
    return snapshot.path("last_sequence").asLong();
  }
}
