package wakeline.simulation;

import static wakeline.simulation.Frames.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;

/** One session's events. Old Hermes sends them to one socket and forgets them. */
final class EventStream {
  private final Gateway gateway;
  private final String liveId;
  private final Set<Wire> subscribers = new LinkedHashSet<>();
  private final Deque<JsonNode> buffer = new ArrayDeque<>();
  private long seq;

  EventStream(Gateway gateway, String liveId) {
    this.gateway = gateway;
    this.liveId = liveId;
  }

  void join(Wire wire) {
    if (gateway.isOld()) {
      subscribers.clear();
    }
    subscribers.add(wire);
  }

  /** Returns whether that was the last subscriber. */
  boolean leave(Wire wire) {
    return subscribers.remove(wire) && isOrphan();
  }

  boolean isOrphan() {
    return subscribers.isEmpty();
  }

  void emit(String type, ObjectNode payload) {
    ObjectNode event = object().put("type", type).put("session_id", liveId).set("payload", payload);
    if (!gateway.isOld()) {
      buffer.add(event.put("seq", ++seq));
      if (buffer.size() > gateway.replayed) {
        buffer.remove();
      }
    }
    send(Frames.event(event));
  }

  void send(JsonNode frame) {
    subscribers.forEach(wire -> wire.toClient(frame));
  }

  ObjectNode since(long lastSeen) {
    ObjectNode result =
        object().put("latest_seq", seq).put("truncated", seq - buffer.size() > lastSeen);
    ArrayNode events = result.putArray("events");
    buffer.stream().filter(event -> event.get("seq").asLong() > lastSeen).forEach(events::add);
    return result.put("count", events.size());
  }
}
