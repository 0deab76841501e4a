package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;
import wakeline.chat.TurnEvent;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.net.ConnectFailure;

/**
 * One canonical chat's events, each once and in order. Their numbers hold for an epoch of the
 * chat's own, which can change without a restart, and a snapshot says which one it has reached.
 */
final class CanonicalFeed {
  /** Half of Hermes's buffer, so that a fast turn does not push these out while we ask. */
  private static final int RECALLED = 256;

  private final JsonRpcGatewayClient link;
  private final CanonicalRuntime runtime;
  private final Profile profile;
  private final EventRouter router;
  private final CanonicalTurn turn;
  private final ServerRequests serverRequests;
  private final Consumer<TurnEvent> events;
  private final Consumer<JsonNode> reader = this::receive;
  private String sessionId = "";
  private String epoch = "";

  /** The same replay would end the next socket too, so that one goes without. */
  private boolean replayTooLarge;

  private long seen;

  CanonicalFeed(
      HermesChatGateway gateway,
      CanonicalTurn turn,
      ServerRequests serverRequests,
      Consumer<TurnEvent> events) {
    this.link = gateway.link();
    this.runtime = gateway.runtime();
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
   * @param done told false if the socket ended first
   */
  void catchUp(JsonNode snapshot, Consumer<Boolean> done) {
    if (!continuesIn(snapshot)) {
      skipTo(snapshot, done);
    } else if (seen >= headOf(snapshot)) {
      subscribe(snapshot, done);
    } else {
      replay(
          snapshot,
          seen,
          done,
          missed -> {
            missed.forEach(this::receiveEvent);
            if (continuesIn(snapshot) && seen >= headOf(snapshot)) {
              subscribe(snapshot, done);
            } else {
              skipTo(snapshot, done);
            }
          });
    }
  }

  /** What the buffer still has of the running turn is all that can be had of its text. */
  private void skipTo(JsonNode snapshot, Consumer<Boolean> done) {
    router.detach(reader);
    long head = headOf(snapshot);
    long from = Math.max(continuesIn(snapshot) ? seen : 0, head - RECALLED);
    Consumer<JsonNode> goOn =
        recent -> {
          sessionId = Json.text(snapshot, "session_id");
          epoch = Json.text(snapshot, "replay_epoch");
          seen = head;
          turn.missEvents();
          turn.adopt(Admissions.in(snapshot));
          recent.valueStream().filter(it -> it.path("seq").asLong() <= head).forEach(turn::recall);
          events.accept(new TurnEvent.Gap());
          subscribe(snapshot, done);
        };
    if (snapshot.path("running").booleanValue()) {
      replay(snapshot, from, done, goOn);
    } else {
      goOn.accept(Json.object().arrayNode());
    }
  }

  /** Hermes answers with every event after this one, or with none. */
  private void replay(
      JsonNode snapshot, long after, Consumer<Boolean> done, Consumer<JsonNode> replayed) {
    if (replayTooLarge || !runtime.replaysEvents()) {
      replayed.accept(Json.object().arrayNode());
      return;
    }
    link.call(
        "session.events.since",
        profile
            .scope(Json.session(Json.text(snapshot, "session_id")))
            .put("replay_epoch", Json.text(snapshot, "replay_epoch"))
            .put("last_sequence", after),
        outcome -> {
          switch (outcome) {
            case CallResult.Ok(JsonNode replay) -> replayed.accept(replay.path("events"));
            case CallResult.Rejected<?> _ -> replayed.accept(Json.object().arrayNode());
            case CallResult.NeverSent<?> _ -> done.accept(false);
            case CallResult.MayHaveArrived(ConnectFailure failure) -> {
              replayTooLarge = failure.kind() == ConnectFailure.Kind.TOO_LARGE;
              done.accept(false);
            }
          }
        });
  }

  private void subscribe(JsonNode snapshot, Consumer<Boolean> done) {
    if (seen == headOf(snapshot)) {
      turn.adopt(Admissions.in(snapshot));
    }
    replayTooLarge = false;
    router.attach(reader, sessionId).forEach(this::receive);
    done.accept(true);
  }

  private void receive(JsonNode frame) {
    JsonNode event = frame.path("params");
    if (frame.has("id")) {
      serverRequests.receive(frame).map(TurnEvent.Asked::new).ifPresent(events);
    } else if (Json.text(event, "type").equals("session.replay_gap")) {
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
      if (!Json.text(event, "replay_epoch").equals(epoch)) {
        epoch = Json.text(event, "replay_epoch");
        seen = 0;
      }
      if (seq <= seen) {
        return;
      }
      if (seq > seen + 1) {
        turn.missEvents();
        events.accept(new TurnEvent.Gap());
        events.accept(new TurnEvent.Changed());
      }
      seen = seq;
    }
    turn.read(event).ifPresent(events);
  }

  private boolean continuesIn(JsonNode snapshot) {
    return Json.text(snapshot, "session_id").equals(sessionId)
        && Json.text(snapshot, "replay_epoch").equals(epoch);
  }

  private static long headOf(JsonNode snapshot) {
    return snapshot.path("last_sequence").asLong();
  }
}
