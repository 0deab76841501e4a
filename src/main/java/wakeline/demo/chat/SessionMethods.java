package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.demo.wire.RefusalException;

/** Answers the calls that act on chats, with Hermes's results and error codes. */
final class SessionMethods {
  private static final String NOT_FOUND = "session not found";

  private final SessionRegistry sessions;
  private final DemoChatStore chats;

  SessionMethods(SessionRegistry sessions, DemoChatStore chats) {
    this.sessions = sessions;
    this.chats = chats;
  }

  ObjectNode create(RpcCall call) {
    DemoChat chat = sessions.newChat();
    chat.source = call.flag("source") ? call.text("source") : "tui";
    LiveSession session = sessions.attach(sessions.open(chat), call.peer());
    return object("messages", List.of(), "info", session.info())
        .put("session_id", session.id())
        .put("stored_session_id", chat.id)
        .put("message_count", 0);
  }

  ObjectNode resume(RpcCall call) {
    String wanted = storedId(call);
    DemoChat chat =
        sessions
            .byStoredId(wanted)
            .map(LiveSession::chat)
            .or(() -> chats.byId(wanted))
            .or(() -> chats.byTitle(wanted))
            .orElseThrow(() -> new RefusalException(4007, NOT_FOUND));
    Optional<LiveSession> warm = sessions.byStoredId(chat.id);
    LiveSession session = warm.orElseGet(() -> sessions.open(chat));
    ObjectNode snapshot =
        sessions.attach(session, call.peer()).snapshot(call.flag("omit_messages"));
    if (warm.isEmpty()) {
      sessions
          .continueCutOffTurn(session)
          .ifPresent(attempt -> snapshot.set("auto_continue", attempt));
    }
    return chats.byId(chat.id).isPresent()
        ? snapshot.put("resumed", chat.id)
        : snapshot.put("stored_session_id", chat.id);
  }

  ObjectNode activate(RpcCall call) {
    return sessions.attach(live(call), call.peer()).snapshot(call.flag("omit_messages"));
  }

  ObjectNode list(RpcCall call) {
    int limit = call.params().path("limit").asInt();
    Stream<DemoChat> newest =
        chats.newestFirst().filter(chat -> !chat.archived).limit(limit > 0 ? limit : 200);
    return object("sessions", newest.map(DemoChat::summary).toList());
  }

  ObjectNode activeList() {
    return object("sessions", sessions.all().map(LiveSession::summary).toList());
  }

  ObjectNode history(RpcCall call) {
    DemoChat chat = live(call).chat();
    return object("count", chat.rows.size(), "messages", chat.messages());
  }

  /** Like Hermes, it answers "interrupted" even for an idle session. */
  ObjectNode interrupt(RpcCall call) {
    live(call).interrupt();
    return object("status", "interrupted");
  }

  /** Does not subscribe the caller, and gives an unknown session an empty success. */
  ObjectNode eventsSince(RpcCall call) {
    JsonNode lastSeen = call.params().path("last_seen");
    if (!lastSeen.isMissingNode() && !lastSeen.isNumber() && !lastSeen.asText().matches("-?\\d+")) {
      throw new RefusalException(-32602, "invalid params: last_seen must be an integer");
    }
    Optional<LiveSession> session = sessions.byLiveId(call.text("session_id"));
    ObjectNode result =
        session.map(LiveSession::replay).orElseGet(ReplayBuffer::new).since(lastSeen.asLong());
    return result.setAll(
        object(
            "epoch",
            sessions.epoch(),
            "open_requests",
            session.map(LiveSession::openRequests).orElse(List.of())));
  }

  ObjectNode title(RpcCall call) {
    LiveSession session = live(call);
    if (!call.params().has("title")) {
      return object("title", session.chat().title, "session_key", session.chat().id);
    }
    String title = call.text("title").strip();
    if (title.isEmpty()) {
      throw new RefusalException(4021, "title required");
    }
    if (!title.equals(session.chat().title) && chats.byTitle(title).isPresent()) {
      throw new RefusalException(4022, "another session has that title");
    }
    session.rename(title);
    session.emit("session.info", session.info());
    return object("pending", false, "title", title);
  }

  ObjectNode close(RpcCall call) {
    Optional<LiveSession> session = sessions.byLiveId(call.text("session_id"));
    session.ifPresent(sessions::close);
    return object("closed", session.isPresent(), "messages", List.of());
  }

  ObjectNode delete(RpcCall call) {
    String id = storedId(call);
    if (sessions.byStoredId(id).isPresent()) {
      throw new RefusalException(4023, "cannot delete an active session");
    }
    chats.delete(chats.byId(id).orElseThrow(() -> new RefusalException(4007, NOT_FOUND)));
    sessions.listChanged();
    return object("deleted", id);
  }

  ObjectNode submit(RpcCall call) {
    return sessions.attach(live(call), call.peer()).submit(call.text("text"), call.flag("queued"));
  }

  ObjectNode steer(RpcCall call) {
    String text = call.text("text").strip();
    if (text.isEmpty()) {
      throw new RefusalException(4002, "text is required");
    }
    live(call).steer(text);
    return object("status", "queued", "text", text);
  }

  ObjectNode answerRequest(RpcCall call) {
    JsonNode result = call.params().path("result");
    if (call.text("id").isEmpty() || !result.isObject()) {
      throw new RefusalException(4002, "id and an object result required");
    }
    return object("status", settle(call.text("id"), result) ? "ok" : "expired");
  }

  ObjectNode respondToApproval(RpcCall call) {
    String wanted = call.text("request_id");
    Optional<ServerRequest> approval =
        live(call)
            .request()
            .filter(open -> open.method().equals("approval"))
            .filter(
                open ->
                    wanted.isEmpty() || wanted.equals(open.params().path("request_id").asText()));
    approval.ifPresent(open -> open.onResult().accept(call.params()));
    return object("resolved", approval.isPresent() ? 1 : 0);
  }

  /** Answers an open request. Returns false if it has been settled or withdrawn. */
  boolean settle(String id, JsonNode result) {
    Optional<ServerRequest> request =
        sessions
            .all()
            .flatMap(session -> session.request().stream())
            .filter(open -> open.id().equals(id))
            .findAny();
    request.ifPresent(open -> open.onResult().accept(result));
    return request.isPresent();
  }

  LiveSession live(RpcCall call) {
    return sessions
        .byLiveId(call.text("session_id"))
        .orElseThrow(() -> new RefusalException(4001, NOT_FOUND));
  }

  private static String storedId(RpcCall call) {
    if (!call.flag("session_id")) {
      throw new RefusalException(4006, "session_id required");
    }
    return call.text("session_id");
  }
}
