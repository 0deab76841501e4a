package wakeline.simulation.gateway;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import wakeline.simulation.SimulatedSocket;

/** One session's events. Old Hermes sends them to one socket and forgets them. */
public final class ServeStream {
  private final SimulatedGateway gateway;
  private final String liveId;
  private final Set<SimulatedSocket> subscribers = new LinkedHashSet<>();
  private final Deque<JsonNode> buffer = new ArrayDeque<>();
  private long seq;

  ServeStream(SimulatedGateway gateway, String liveId) {
    this.gateway = gateway;
    this.liveId = liveId;
  }

  public void join(SimulatedSocket socket) {
    if (gateway.isOld()) {
      subscribers.clear();
    }
    subscribers.add(socket);
  }

  /** Returns whether that was the last subscriber. */
  boolean leave(SimulatedSocket socket) {
    return subscribers.remove(socket) && isOrphan();
  }

  boolean isOrphan() {
    return subscribers.isEmpty();
  }

  public void emit(String type, ObjectNode payload) {
    ObjectNode event = object().put("type", type).put("session_id", liveId).set("payload", payload);
    if (!gateway.isOld()) {
      buffer.add(event.put("seq", ++seq));
      if (buffer.size() > gateway.replayed) {
        buffer.remove();
      }
    }
    send(SimulatedJson.event(event));
  }

  void send(JsonNode frame) {
    subscribers.forEach(socket -> socket.toClient(frame));
  }

  ObjectNode since(long lastSeen) {
    ObjectNode result =
        object().put("latest_seq", seq).put("truncated", seq - buffer.size() > lastSeen);
    ArrayNode events = result.putArray("events");
    buffer.stream().filter(event -> event.get("seq").asLong() > lastSeen).forEach(events::add);
    return result.put("count", events.size());
  }
}
