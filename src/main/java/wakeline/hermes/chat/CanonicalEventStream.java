package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;
import wakeline.chat.model.TurnEvent;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.net.ConnectFailure;

/**
 * One canonical chat's events, each once and in order. Their numbers hold for an epoch of the
 * chat's own, which can change without a restart, and a snapshot says which one it has reached.
 */
final class CanonicalEventStream {
  /** Half of Hermes's buffer, so that a fast turn does not push these out while we ask. */
  private static final int MAX_RECALLED_EVENTS = 256;

  private final JsonRpcGatewayClient link;
  private final CanonicalCapabilities capabilities;
  private final ChatProfile profile;
  private final EventRouter router;
  private final CanonicalTurnTracker turn;
  private final ServerRequests serverRequests;
  private final Consumer<TurnEvent> events;
  private final Consumer<JsonNode> reader = this::receive;
  private String sessionId = "";
  private String epoch = "";

  /** The same replay would end the next socket too, so that one goes without. */
  private boolean replayTooLarge;

  private long lastSeq;

  CanonicalEventStream(
      HermesChatGateway gateway,
      CanonicalTurnTracker turn,
      ServerRequests serverRequests,
      Consumer<TurnEvent> events) {
    this.link = gateway.link();
    this.capabilities = gateway.capabilities();
    this.profile = gateway.profile();
    this.router = gateway.router();
    this.turn = turn;
    this.serverRequests = serverRequests;
    this.events = events;
  }

  String sessionId() {
    return sessionId;
  }

  boolean isSubscribed() {
    return router.isAttached(reader);
  }

  /**
   * Delivers the events up to a snapshot that has just come, or else a gap, and goes on from there.
   *
   * @param callback told false if the socket ended first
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

  /** What the buffer still has of the running turn is all that can be had of its text. */
  private void skipTo(JsonNode snapshot, Consumer<Boolean> callback) {
    router.detach(reader);
    long head = lastSeqOf(snapshot);
    long from = Math.max(continuesIn(snapshot) ? lastSeq : 0, head - MAX_RECALLED_EVENTS);
    Consumer<JsonNode> proceed =
        recent -> {
          sessionId = HermesJson.text(snapshot, "session_id");
          epoch = HermesJson.text(snapshot, "replay_epoch");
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
      proceed.accept(HermesJson.object().arrayNode());
    }
  }

  /** Hermes answers with every event after this one, or with none. */
  private void replay(
      JsonNode snapshot, long after, Consumer<Boolean> callback, Consumer<JsonNode> replayed) {
    if (replayTooLarge || !capabilities.replaysEvents()) {
      replayed.accept(HermesJson.object().arrayNode());
      return;
    }
    link.call(
        "session.events.since",
        profile
            .scope(HermesJson.session(HermesJson.text(snapshot, "session_id")))
            .put("replay_epoch", HermesJson.text(snapshot, "replay_epoch"))
            .put("last_sequence", after),
        result -> {
          switch (result) {
            case CallResult.Ok(JsonNode replay) -> replayed.accept(replay.path("events"));
            case CallResult.Rejected<?> _, CallResult.Failed<?> _ ->
                replayed.accept(HermesJson.object().arrayNode());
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
    router.attach(reader, sessionId).forEach(this::receive);
    callback.accept(true);
  }

  private void receive(JsonNode frame) {
    JsonNode event = frame.path("params");
    if (frame.has("id")) {
      serverRequests.receive(frame).map(TurnEvent.Asked::new).ifPresent(events);
    } else if (HermesJson.text(event, "type").equals("session.replay_gap")) {
      // We read too slowly, and Hermes has dropped the subscription though not the socket.
      router.detach(reader);
      events.accept(new TurnEvent.Changed());
    } else {
      receiveEvent(event);
    }
  }

  private void receiveEvent(JsonNode event) {
    if (event.path("seq").isIntegralNumber()) {
      long seq = event.path("seq").longValue();
      if (!HermesJson.text(event, "replay_epoch").equals(epoch)) {
        epoch = HermesJson.text(event, "replay_epoch");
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
    return HermesJson.text(snapshot, "session_id").equals(sessionId)
        && HermesJson.text(snapshot, "replay_epoch").equals(epoch);
  }

  private static long lastSeqOf(JsonNode snapshot) {
    return snapshot.path("last_sequence").asLong();
  }
}
