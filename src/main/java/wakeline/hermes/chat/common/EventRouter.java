package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import wakeline.io.Json;

/**
 * Hands each frame of the current socket to the chats attached to its session. Events can overtake
 * the reply that names their session, so unclaimed ones are parked while any attach is under way.
 */
public final class EventRouter {
  private final Set<ChatSession> attached = new LinkedHashSet<>();
  private final List<JsonNode> parked = new ArrayList<>();
  private int attaching;

  public void route(JsonNode frame) {
    String id = sessionOf(frame);
    List<ChatSession> readers = attached.stream().filter(it -> it.id().equals(id)).toList();
    readers.forEach(reader -> reader.receive(frame));
    if (attaching > 0 && readers.isEmpty()) {
      parked.add(frame);
    }
  }

  public void onDisconnected() {
    attached.clear();
    parked.clear();
  }

  /** Parks unclaimed frames until the returned callback is called. */
  public <T> Consumer<T> parkUntil(Consumer<T> callback) {
    attaching++;
    return result -> {
      if (--attaching == 0) {
        parked.clear();
      }
      callback.accept(result);
    };
  }

  /** Attaches the session, and returns the frames that were parked for it. */
  List<JsonNode> attach(ChatSession session) {
    attached.add(session);
    List<JsonNode> early =
        parked.stream().filter(it -> sessionOf(it).equals(session.id())).toList();
    parked.removeIf(it -> sessionOf(it).equals(session.id()));
    return early;
  }

  boolean isAttached(ChatSession session) {
    return attached.contains(session);
  }

  void detach(ChatSession session) {
    attached.remove(session);
  }

  private static String sessionOf(JsonNode frame) {
    return Json.text(frame.path("params"), "session_id");
  }
}
