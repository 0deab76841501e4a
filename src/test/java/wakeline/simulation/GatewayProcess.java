package wakeline.simulation;

import static wakeline.simulation.Frames.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** One life of {@code hermes serve}: its sockets, its live sessions and its methods. */
final class GatewayProcess implements HermesProcess {
  private static final Duration GRACE = Duration.ofSeconds(20);
  private static final Set<String> STANDALONE_ONLY =
      Set.of("gateway.ping", "client.capabilities", "session.events.since", "request.answer");

  private final Gateway gateway;
  private final ProcessLoop loop;
  private final String epoch;
  private final List<Wire> wires = new ArrayList<>();
  private final List<Session> sessions = new ArrayList<>();

  GatewayProcess(Gateway gateway, ProcessLoop loop) {
    this.gateway = gateway;
    this.loop = loop;
    this.epoch = gateway.newName("epoch");
  }

  @Override
  public ProcessLoop loop() {
    return loop;
  }

  List<Session> sessions() {
    return sessions;
  }

  @Override
  public boolean isBusy() {
    return sessions.stream().anyMatch(Session::isRunning);
  }

  @Override
  public void stir() {
    sessions.forEach(Session::move);
  }

  @Override
  public void crash() {
    loop.kill();
    sessions.forEach(Session::die);
    sessions.clear();
    wires.forEach(Wire::hangUp);
  }

  @Override
  public void accepted(Wire wire) {
    wires.add(wire);
    ObjectNode payload = object().set("skin", object());
    if (!gateway.isOld()) {
      payload.put("heartbeat", true).put("replay_epoch", epoch);
    }
    wire.toClient(Frames.event(object().put("type", "gateway.ready").set("payload", payload)));
  }

  @Override
  public void closed(Wire wire) {
    wires.remove(wire);
    for (Session session : sessions) {
      if (session.stream.leave(wire)) {
        loop.schedule(GRACE, () -> reap(session));
      }
    }
  }

  private void reap(Session session) {
    if (!session.stream.isOrphan()) {
      return;
    }
    if (!session.isRunning()) {
      sessions.remove(session);
    } else if (!gateway.isOld()) {
      if (gateway.interruptsOrphans) {
        session.interrupt();
      }
      loop.schedule(GRACE, () -> reap(session));
    }
  }

  @Override
  public void received(Wire wire, JsonNode frame) {
    if (frame.has("result") || frame.has("error")) {
      answer(wire, frame.path("id").asText(), frame.path("result"));
      return;
    }
    String method = frame.path("method").asText();
    ObjectNode reply = RpcError.replyTo(frame, checkAndHandle(wire, method, frame));
    if (method.startsWith("session.") || method.equals("prompt.submit")) {
      loop.schedule(gateway.moment(), () -> wire.toClient(reply));
    } else {
      wire.toClient(reply);
    }
  }

  private Object checkAndHandle(Wire wire, String method, JsonNode frame) {
    if (gateway.isOld() && STANDALONE_ONLY.contains(method)) {
      return RpcError.unknownMethod(method);
    }
    Optional<RpcError> mistake = mistakeIn(method, frame);
    if (mistake.isEmpty()) {
      return handle(wire, method, frame);
    }
    gateway.onBadCall.accept(frame);
    return mistake.get();
  }

  /** Old Hermes ignores a parameter that it does not know. */
  private Optional<RpcError> mistakeIn(String method, JsonNode frame) {
    if (!frame.isObject()) {
      return Optional.of(
          frame.isMissingNode() ? RpcError.NOT_JSON : new RpcError(-32600, "invalid request"));
    }
    if (!frame.path("params").isObject()) {
      return Optional.of(new RpcError(-32602, "invalid params: expected an object"));
    }
    if (!ParameterSets.STANDALONE.has(method)
        && !(gateway.isOld() && method.equals("clarify.respond"))) {
      return Optional.of(RpcError.unknownMethod(method));
    }
    return gateway.isOld()
        ? Optional.empty()
        : ParameterSets.STANDALONE.problems(method, frame.get("params")).stream()
            .findFirst()
            .map(key -> new RpcError(4000, "invalid params for " + method + ": " + key));
  }

  private Object handle(Wire wire, String method, JsonNode frame) {
    JsonNode params = frame.path("params");
    String id = params.path("session_id").asText();
    return switch (method) {
      case "gateway.ping" -> object().put("ok", true);
      case "client.capabilities" ->
          Frames.parse("{\"server_requests\":[\"approval\",\"clarify\"]}");
      case "session.list" -> listing();
      case "session.active_list" -> activeList();
      case "session.create" -> create(wire);
      case "session.resume" -> resume(wire, id);
      case "session.activate" -> in(id, session -> session.attach(wire));
      case "session.history" -> in(id, session -> object().set("messages", session.messages()));
      case "session.events.since" -> replay(id, params.path("last_seen").asLong());
      case "prompt.submit" ->
          gateway.ownerRefusal.isEmpty()
              ? in(id, session -> session.submit(wire, frame))
              : new RpcError(4090, "The gateway has this chat.", gateway.ownerRefusal, List.of());
      case "session.interrupt" -> in(id, Session::interrupt);
      case "session.steer" -> in(id, _ -> object().put("status", "queued"));
      case "config.set" ->
          in(id, _ -> object().put("value", params.path("value").asText().split(" ", -1)[0]));
      case "session.close" -> close(id);
      case "session.delete" ->
          object().put("deleted", gateway.chats.removeIf(it -> it.ids.contains(id)));
      case "file.attach" -> in(id, _ -> store(params.path("name").asText()));
      case "image.attach" ->
          in(id, it -> object().put("attached", it.images.add(params.path("path").asText())));
      case "image.detach" ->
          in(
              id,
              it ->
                  object()
                      .put("detached", it.images.removeIf(params.path("path").asText()::equals)));
      case "approval.respond" ->
          in(id, it -> object().put("resolved", it.answer(wire, "approval", params) ? 1 : 0));
      case "clarify.respond" ->
          answer(wire, params.path("request_id").asText(), params)
              ? object().put("status", "ok")
              : new RpcError(4009, "no pending answer request");
      case "request.answer" ->
          object()
              .put(
                  "status",
                  answer(wire, params.path("id").asText(), params.path("result"))
                      ? "ok"
                      : "expired");
      default -> throw new AssertionError("The client called " + method);
    };
  }

  private JsonNode close(String liveId) {
    sessions.stream().filter(it -> it.id.equals(liveId)).forEach(Session::interrupt);
    return object().put("closed", sessions.removeIf(it -> it.id.equals(liveId)));
  }

  /** An unknown session is no error, and has no events. */
  private JsonNode replay(String liveId, long lastSeen) {
    return sessions.stream()
        .filter(session -> session.id.equals(liveId))
        .findFirst()
        .map(session -> session.replay(lastSeen))
        .orElseGet(() -> new EventStream(gateway, liveId).since(lastSeen))
        .put("epoch", epoch);
  }

  private Object store(String name) {
    String path = "/" + gateway.newName("upload") + "/" + name;
    return gateway.refusesFiles.isEmpty()
        ? object().put("path", path).put("ref_text", "@file:" + path)
        : new RpcError(5028, gateway.refusesFiles);
  }

  private boolean answer(Wire wire, String requestId, JsonNode answer) {
    return sessions.stream().anyMatch(session -> session.answer(wire, requestId, answer));
  }

  private Object in(String liveId, Function<Session, Object> action) {
    return sessions.stream()
        .filter(session -> session.id.equals(liveId))
        .findFirst()
        .map(action)
        .orElse(new RpcError(4001, "session not found"));
  }

  private JsonNode create(Wire wire) {
    Session session = open(new StoredChat(gateway.newName("stored")));
    session.stream.join(wire);
    return object().put("session_id", session.id).put("stored_session_id", session.chat.id());
  }

  private Object resume(Wire wire, String storedId) {
    Optional<StoredChat> stored = gateway.find(storedId);
    Optional<Session> live =
        sessions.stream().filter(session -> session.chat.ids.contains(storedId)).findFirst();
    if (live.isPresent() && (stored.isPresent() || !gateway.isOld())) {
      return live.get().attach(wire);
    }
    if (stored.isEmpty()) {
      return new RpcError(4007, "session not found");
    }
    Session session = open(stored.get());
    ObjectNode snapshot = session.attach(wire);
    return session.rerunCutOffTurn() ? snapshot.set("auto_continue", object()) : snapshot;
  }

  private Session open(StoredChat chat) {
    sessions.add(new Session(gateway, loop, chat));
    return sessions.getLast();
  }

  private JsonNode listing() {
    ObjectNode result = object();
    ArrayNode rows = result.putArray("sessions");
    for (StoredChat chat : gateway.chats) {
      rows.addObject()
          .put("id", chat.id())
          .put("title", "")
          .put("preview", chat.rows.isEmpty() ? "" : chat.rows.getFirst().text())
          .put("started_at", chat.rows.isEmpty() ? 0 : chat.rows.getFirst().time())
          .put("message_count", chat.rows.size());
    }
    return result;
  }

  private JsonNode activeList() {
    ObjectNode result = object();
    ArrayNode rows = result.putArray("sessions");
    sessions.forEach(
        it -> rows.addObject().put("id", it.id).put("status", it.isRunning() ? "working" : "idle"));
    return result;
  }
}
