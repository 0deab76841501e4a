package wakeline.simulation.gateway;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import wakeline.loop.Loop;
import wakeline.simulation.SimulatedSocket;

/** One canonical session's events. A thread of their own writes them, so replies can pass them. */
public final class CanonicalStream {
  private final SimulatedGateway gateway;
  private final Loop loop;
  private final String sessionId;
  private final Set<SimulatedSocket> subscribers = new LinkedHashSet<>();
  private final Deque<JsonNode> buffer = new ArrayDeque<>();
  private final Queue<Runnable> unwritten = new ArrayDeque<>();
  private String epoch;
  private long seq;

  CanonicalStream(SimulatedGateway gateway, Loop loop, String sessionId) {
    this.gateway = gateway;
    this.loop = loop;
    this.sessionId = sessionId;
    this.epoch = gateway.newName("epoch");
  }

  /** Subscribes the socket, and says in its snapshot where the events go on. */
  void join(SimulatedSocket socket, ObjectNode snapshot) {
    subscribers.add(socket);
    snapshot.put("replay_epoch", epoch).put("last_sequence", seq);
  }

  void leave(SimulatedSocket socket) {
    subscribers.remove(socket);
  }

  boolean has(SimulatedSocket socket) {
    return subscribers.contains(socket);
  }

  void emit(String type, ObjectNode payload, Admission whose) {
    ObjectNode event = event(type, payload).put("replay_epoch", epoch).put("seq", ++seq);
    if (whose != null) {
      event.put("admission_id", whose.id).put("execution_generation", whose.generation);
    }
    buffer.add(event);
    if (buffer.size() > gateway.replayed) {
      buffer.remove();
    }
    send(SimulatedJson.event(event));
  }

  void send(JsonNode frame) {
    List<SimulatedSocket> readers = List.copyOf(subscribers);
    unwritten.add(() -> readers.forEach(socket -> socket.toClient(frame)));
    loop.schedule(gateway.moment(), () -> unwritten.remove().run());
  }

  /** Other sessions have filled the process's buffer. */
  public void evict() {
    buffer.clear();
    epoch = gateway.newName("epoch");
    seq = 0;
  }

  /** Every subscriber has fallen too far behind. */
  public void overflow() {
    ObjectNode where = object().put("replay_epoch", epoch).put("latest_seq", seq);
    send(SimulatedJson.event(event("session.replay_gap", where)));
    subscribers.clear();
  }

  JsonNode since(String itsEpoch, long last) {
    boolean missing = !itsEpoch.equals(epoch) || last > seq || seq - buffer.size() > last;
    ObjectNode result =
        object().put("truncated", missing).put("snapshot_required", missing).put("latest_seq", seq);
    ArrayNode events = result.putArray("events");
    buffer.stream().filter(it -> !missing && it.get("seq").asLong() > last).forEach(events::add);
    return result;
  }

  private ObjectNode event(String type, ObjectNode payload) {
    return object().put("type", type).put("session_id", sessionId).set("payload", payload);
  }
}
