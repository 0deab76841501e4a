package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import wakeline.hermes.wire.HermesJson;

/**
 * Hands each frame of the current socket to the chats attached to its session. Events can overtake
 * the reply that names their session, so while any attach is under way, unclaimed ones are parked.
 */
final class EventRouter {
  private final Map<Consumer<JsonNode>, String> attached = new LinkedHashMap<>();
  private final List<JsonNode> parked = new ArrayList<>();
  private int attaching;

  void route(JsonNode frame) {
    List<Consumer<JsonNode>> readers =
        attached.entrySet().stream()
            .filter(entry -> entry.getValue().equals(sessionOf(frame)))
            .map(Map.Entry::getKey)
            .toList();
    readers.forEach(reader -> reader.accept(frame));
    if (attaching > 0 && readers.isEmpty()) {
      parked.add(frame);
    }
  }

  boolean isAttached(Consumer<JsonNode> reader) {
    return attached.containsKey(reader);
  }

  void beginAttach() {
    attaching++;
  }

  /** Attaches the reader, and returns what its session has said since the attach began. */
  List<JsonNode> attach(Consumer<JsonNode> reader, String liveId) {
    attached.put(reader, liveId);
    List<JsonNode> early =
        parked.stream().filter(frame -> sessionOf(frame).equals(liveId)).toList();
    parked.removeIf(frame -> sessionOf(frame).equals(liveId));
    return early;
  }

  void endAttach() {
    if (--attaching == 0) {
      parked.clear();
    }
  }

  void detach(Consumer<JsonNode> reader) {
    attached.remove(reader);
  }

  void socketEnded() {
    attached.clear();
    parked.clear();
  }

  private static String sessionOf(JsonNode frame) {
    return HermesJson.text(frame.path("params"), "session_id");
  }
}
