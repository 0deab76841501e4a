package wakeline.simulation.gateway;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import wakeline.simulation.ProcessLoop;
import wakeline.simulation.SimulatedSocket;

/** One life of {@code hermes serve}: its sockets, its live sessions and its methods. */
public final class ServeProcess implements SimulatedProcess {
  private static final Duration GRACE = Duration.ofSeconds(20);
  private static final Set<String> STANDALONE_ONLY =
      Set.of(
          "gateway.ping",
          "client.capabilities",
          "session.events.since",
          "request.answer",
          "session.branch_whole");

  private final SimulatedGateway gateway;
  private final ProcessLoop loop;
  private final String epoch;
  private final List<SimulatedSocket> sockets = new ArrayList<>();
  private final List<ServeSession> sessions = new ArrayList<>();

  private boolean announcing;

  ServeProcess(SimulatedGateway gateway, ProcessLoop loop) {
    this.gateway = gateway;
    this.loop = loop;
    this.epoch = gateway.newName("epoch");
  }

  @Override
  public ProcessLoop loop() {
    return loop;
  }

  public List<ServeSession> sessions() {
    return sessions;
  }

  @Override
  public boolean isBusy() {
    return sessions.stream().anyMatch(ServeSession::isRunning);
  }

  @Override
  public void announceChange() {
    if (!gateway.isOld() && !announcing) {
      announcing = true;
      loop.schedule(
          Duration.ofSeconds(2),
          () -> {
            announcing = false;
            JsonNode event =
                SimulatedJson.event(object().put("type", "sessions.changed").put("session_id", ""));
            sockets.forEach(socket -> socket.toClient(event));
          });
    }
  }

  @Override
  public void disturb() {
    sessions.forEach(ServeSession::move);
  }

  @Override
  public void submitElsewhere(SimulatedSocket socket, StoredChat chat, String text) {
    JsonNode snapshot = (JsonNode) resume(socket, chat.id(), object());
    ObjectNode frame = object().set("params", object().put("text", text));
    in(snapshot.get("session_id").asText(), session -> session.submit(socket, frame));
  }

  @Override
  public void crash() {
    loop.kill();
    sessions.forEach(ServeSession::die);
    sessions.clear();
    sockets.forEach(SimulatedSocket::hangUp);
  }

  @Override
  public void accepted(SimulatedSocket socket) {
    sockets.add(socket);
    ObjectNode payload = object().set("skin", object());
    if (!gateway.isOld()) {
      payload.put("heartbeat", true).put("replay_epoch", epoch);
    }
    socket.toClient(
        SimulatedJson.event(object().put("type", "gateway.ready").set("payload", payload)));
  }

  @Override
  public void closed(SimulatedSocket socket) {
    sockets.remove(socket);
    for (ServeSession session : sessions) {
      if (session.stream.leave(socket)) {
        loop.schedule(GRACE, () -> reap(session));
      }
    }
  }

  private void reap(ServeSession session) {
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
  public void received(SimulatedSocket socket, JsonNode frame) {
    if (frame.has("result") || frame.has("error")) {
      answer(socket, frame.path("id").asText(), frame.path("result"));
      return;
    }
    String method = frame.path("method").asText();
    ObjectNode reply = SimulatedError.replyTo(frame, checkAndHandle(socket, method, frame));
    if (method.startsWith("session.") || method.equals("prompt.submit")) {
      loop.schedule(gateway.moment(), () -> socket.toClient(reply));
    } else {
      socket.toClient(reply);
    }
  }

  private Object checkAndHandle(SimulatedSocket socket, String method, JsonNode frame) {
    if (gateway.isOld() && STANDALONE_ONLY.contains(method)) {
      return SimulatedError.unknownMethod(method);
    }
    Optional<SimulatedError> mistake = mistakeIn(method, frame);
    if (mistake.isEmpty()) {
      return handle(socket, method, frame);
    }
    gateway.onBadCall.accept(frame);
    return mistake.get();
  }

  /** Old Hermes ignores a parameter that it does not know. */
  private Optional<SimulatedError> mistakeIn(String method, JsonNode frame) {
    if (!frame.isObject()) {
      return Optional.of(
          frame.isMissingNode()
              ? SimulatedError.NOT_JSON
              : new SimulatedError(-32600, "invalid request"));
    }
    if (!frame.path("params").isObject()) {
      return Optional.of(new SimulatedError(-32602, "invalid params: expected an object"));
    }
    if (!ParameterSets.STANDALONE.has(method)
        && !(gateway.isOld() && method.equals("clarify.respond"))) {
      return Optional.of(SimulatedError.unknownMethod(method));
    }
    return gateway.isOld()
        ? Optional.empty()
        : ParameterSets.STANDALONE.problems(method, frame.get("params")).stream()
            .findFirst()
            .map(key -> new SimulatedError(4000, "invalid params for " + method + ": " + key));
  }

  private Object handle(SimulatedSocket socket, String method, JsonNode frame) {
    JsonNode params = frame.path("params");
    String id = params.path("session_id").asText();
    return switch (method) {
      case "gateway.ping" -> object().put("ok", true);
      case "client.capabilities" ->
          SimulatedJson.parse("{\"server_requests\":[\"approval\",\"clarify\"]}");
      case "session.list" -> ListFormats.onSocket(gateway.chats, params.path("limit").asInt(200));
      case "session.active_list" -> activeList();
      case "session.create" -> create(socket);
      case "session.resume" -> resume(socket, id, params);
      case "session.activate" -> in(id, session -> session.attach(socket, params));
      case "session.history" -> in(id, session -> object().set("messages", session.messages()));
      case "session.events.since" -> replay(id, params.path("last_seen").asLong());
      case "prompt.submit" ->
          gateway.ownerRefusal.isEmpty()
              ? in(id, session -> session.submit(socket, frame))
              : new SimulatedError(
                  4090, "The gateway has this chat.", gateway.ownerRefusal, List.of());
      case "command.dispatch" -> in(id, session -> session.undo(params.path("arg").asInt()));
      case "session.branch", "session.branch_whole" -> in(id, session -> branch(socket, session));
      case "session.cwd.set" -> in(id, _ -> object().set("cwd", params.path("cwd")));
      case "session.interrupt" -> in(id, ServeSession::interrupt);
      case "process.list" -> in(id, _ -> SimulatedJson.parse("{\"processes\":[]}"));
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
          in(id, it -> object().put("resolved", it.answer(socket, "approval", params) ? 1 : 0));
      case "clarify.respond" ->
          answer(socket, params.path("request_id").asText(), params)
              ? object().put("status", "ok")
              : new SimulatedError(4009, "no pending answer request");
      case "request.answer" ->
          object()
              .put(
                  "status",
                  answer(socket, params.path("id").asText(), params.path("result"))
                      ? "ok"
                      : "expired");
      default -> throw new AssertionError("The client called " + method);
    };
  }

  /** Old Hermes does not name the stored id. */
  private JsonNode branch(SimulatedSocket socket, ServeSession parent) {
    ServeSession session = open(gateway.branch(parent.chat));
    session.stream.join(socket);
    ObjectNode reply = object().put("session_id", session.id);
    return gateway.isOld() ? reply : reply.put("stored_session_id", session.chat.id());
  }

  private JsonNode close(String liveId) {
    sessions.stream().filter(it -> it.id.equals(liveId)).forEach(ServeSession::interrupt);
    return object().put("closed", sessions.removeIf(it -> it.id.equals(liveId)));
  }

  /** An unknown session is no error, and has no events. */
  private JsonNode replay(String liveId, long lastSeen) {
    return sessions.stream()
        .filter(session -> session.id.equals(liveId))
        .findFirst()
        .map(session -> session.replay(lastSeen))
        .orElseGet(() -> new ServeStream(gateway, liveId).since(lastSeen))
        .put("epoch", epoch);
  }

  private Object store(String name) {
    String path = "/" + gateway.newName("upload") + "/" + name;
    return gateway.refusesFiles.isEmpty()
        ? object().put("path", path).put("ref_text", "@file:" + path)
        : new SimulatedError(5028, gateway.refusesFiles);
  }

  private boolean answer(SimulatedSocket socket, String requestId, JsonNode answer) {
    return sessions.stream().anyMatch(session -> session.answer(socket, requestId, answer));
  }

  private Object in(String liveId, Function<ServeSession, Object> action) {
    return sessions.stream()
        .filter(session -> session.id.equals(liveId))
        .findFirst()
        .map(action)
        .orElse(new SimulatedError(4001, "session not found"));
  }

  private JsonNode create(SimulatedSocket socket) {
    ServeSession session = open(new StoredChat(gateway.newName("stored")));
    session.stream.join(socket);
    return object().put("session_id", session.id).put("stored_session_id", session.chat.id());
  }

  private Object resume(SimulatedSocket socket, String storedId, JsonNode params) {
    Optional<StoredChat> stored = gateway.find(storedId);
    Optional<ServeSession> live =
        sessions.stream().filter(session -> session.chat.ids.contains(storedId)).findFirst();
    if (live.isPresent() && (stored.isPresent() || !gateway.isOld())) {
      return live.get().attach(socket, params);
    }
    if (stored.isEmpty()) {
      return new SimulatedError(4007, "session not found");
    }
    ServeSession session = open(stored.get());
    ObjectNode snapshot = session.attach(socket, params);
    return session.rerunCutOffTurn() ? snapshot.set("auto_continue", object()) : snapshot;
  }

  private ServeSession open(StoredChat chat) {
    sessions.add(new ServeSession(gateway, loop, chat));
    return sessions.getLast();
  }

  private JsonNode activeList() {
    ObjectNode result = object();
    ArrayNode rows = result.putArray("sessions");
    sessions.forEach(it -> rows.add(it.activeRow()));
    return result;
  }
}
