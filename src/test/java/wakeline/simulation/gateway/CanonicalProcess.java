package wakeline.simulation.gateway;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import wakeline.simulation.ProcessLoop;
import wakeline.simulation.SimulatedSocket;

/** One life of the listener inside {@code hermes gateway}. */
public final class CanonicalProcess implements SimulatedProcess {
  /** An error's {@code data.reason}. */
  record Refusal(String reason) {}

  /** What {@code gateway/drain_control.py} still serves while a restart waits for a turn. */
  private static final Set<String> SERVED_WHILE_DRAINING =
      Set.of(
          "gateway.ping",
          "runtime.describe",
          "session.resume",
          "session.events.since",
          "session.list",
          "session.transcript",
          "prompt.submit",
          "session.interrupt",
          "approval.respond",
          "clarify.respond");

  /** What {@code runtime.describe} answers. A test may make it an earlier build's. */
  public final JsonNode description =
      SimulatedJson.parse(
          """
          {"capabilities":["durable-admission-v1","event-replay-v1","session-transcript-v1"],
           "session_create":{"sources":["cli","gui","tui"],"parameters":["request_id","source"]}}""");

  /** Methods that this build lacks, and parameters that it refuses. */
  public final Set<String> lacks = new HashSet<>();

  public boolean draining;

  /** While set, each submit gets this reason. A storage error comes after the commit. */
  public String submitsFail = "";

  private final SimulatedGateway gateway;
  private final ProcessLoop loop;
  private final Map<SimulatedSocket, Set<CanonicalSession>> sockets = new LinkedHashMap<>();
  private final Map<StoredChat, CanonicalSession> sessions = new HashMap<>();
  private final List<CanonicalSession> live = new ArrayList<>();
  private int disturbances;

  CanonicalProcess(SimulatedGateway gateway, ProcessLoop loop) {
    this.gateway = gateway;
    this.loop = loop;
    gateway.chats.stream().filter(chat -> !chat.admissions.isEmpty()).forEach(this::session);
  }

  @Override
  public ProcessLoop loop() {
    return loop;
  }

  public CanonicalSession session(StoredChat chat) {
    return sessions.computeIfAbsent(
        chat,
        _ -> {
          live.add(new CanonicalSession(gateway, loop, chat));
          return live.getLast();
        });
  }

  @Override
  public boolean isBusy() {
    return live.stream().anyMatch(CanonicalSession::isBusy);
  }

  @Override
  public void submitElsewhere(SimulatedSocket socket, StoredChat chat, String text) {
    ObjectNode params = object().put("text", text).put("submission_id", gateway.newName("other"));
    session(chat).submit(object().set("params", params));
  }

  @Override
  public void crash() {
    loop.kill();
    live.forEach(CanonicalSession::die);
    live.clear();
    sockets.keySet().forEach(SimulatedSocket::hangUp);
  }

  @Override
  public void disturb() {
    boolean evict = disturbances++ % 2 == live.size() % 2;
    live.stream()
        .map(session -> session.stream)
        .forEach(evict ? CanonicalStream::evict : CanonicalStream::overflow);
  }

  @Override
  public void accepted(SimulatedSocket socket) {
    sockets.put(socket, new HashSet<>());
    ObjectNode payload = object().put("heartbeat", true).put("replay_epoch", "not a session's");
    payload.put("session_authority", true).putObject("skin");
    socket.toClient(
        SimulatedJson.event(object().put("type", "gateway.ready").set("payload", payload)));
  }

  @Override
  public void closed(SimulatedSocket socket) {
    live.forEach(session -> session.stream.leave(socket));
  }

  @Override
  public void received(SimulatedSocket socket, JsonNode frame) {
    if (frame.has("result") || frame.has("error")) {
      live.forEach(session -> session.settle(socket, frame));
      return;
    }
    String method = frame.path("method").asText();
    Object result =
        frame.isMissingNode() ? SimulatedError.NOT_JSON : checkAndHandle(socket, method, frame);
    if (result instanceof Refusal(String reason)) {
      // The client is to go by the reason, whatever the message.
      int code = reason.equals("storage_unavailable") ? 5001 : 4001;
      result = new SimulatedError(code, "no", reason, List.of());
    }
    ObjectNode reply = SimulatedError.replyTo(frame, result);
    if (method.equals("gateway.ping")) {
      socket.toClient(reply);
    } else {
      loop.schedule(gateway.moment(), () -> socket.toClient(reply));
    }
  }

  private Object checkAndHandle(SimulatedSocket socket, String method, JsonNode frame) {
    JsonNode params = frame.path("params");
    if (!params.isObject()) {
      gateway.onBadCall.accept(frame);
      return new Refusal("invalid_params");
    }
    if (draining && !SERVED_WHILE_DRAINING.contains(method)) {
      return new Refusal("runtime_draining");
    }
    if (!ParameterSets.CANONICAL.has(method) || lacks.contains(method)) {
      gateway.onBadCall.accept(frame);
      return SimulatedError.unknownMethod(method);
    }
    List<String> problems = new ArrayList<>(ParameterSets.CANONICAL.problems(method, params));
    lacks.stream().filter(params::has).forEach(problems::add);
    if (!problems.isEmpty()) {
      gateway.onBadCall.accept(frame);
      return new SimulatedError(4001, "invalid_params", "invalid_params", problems);
    }
    if (!hasValidValues(params)) {
      gateway.onBadCall.accept(frame);
      return new Refusal("invalid_params");
    }
    return handle(socket, method, frame);
  }

  private boolean hasValidValues(JsonNode params) {
    int limit = params.path("limit").asInt(1);
    String source = params.path("source").asText("cli");
    return limit >= 1
        && limit <= (params.has("order") ? 500 : 200)
        && params.path("scope").asText("live").matches("live|stored")
        && params.path("last_sequence").asLong() >= 0
        && description
            .at("/session_create/sources")
            .valueStream()
            .anyMatch(it -> it.asText().equals(source));
  }

  private Object handle(SimulatedSocket socket, String method, JsonNode frame) {
    JsonNode params = frame.get("params");
    if (method.equals("gateway.ping") || method.equals("client.capabilities")) {
      return object().put("ok", true);
    }
    if (method.equals("runtime.describe")) {
      return description;
    }
    if (!params.path("profile").asText().equals(gateway.profile)) {
      return new Refusal("profile_mismatch");
    }
    return switch (method) {
      case "session.create" -> attach(socket, session(create(params)), object());
      case "session.list" ->
          listing(
              params.path("scope").asText("live").equals("live"), params.path("limit").asInt(200));
      case "session.active_list" -> activeList();
      case "commands.catalog" ->
          SimulatedJson.parse(
              """
              {"pairs":[["/retry",""],["/undo",""],["/compress",""],["/status",""]],
               "canon":{"/compact":"/compress"}}""");
      case "session.transcript" ->
          gateway
              .find(params.get("session_id").asText())
              .<Object>map(chat -> HistoryFormats.transcript(chat, params, gateway.stampsRows))
              .orElse(new Refusal("not_found"));
      default ->
          gateway
              .find(params.get("session_id").asText())
              .map(chat -> in(session(chat), socket, method, frame))
              .orElse(new Refusal("not_found"));
    };
  }

  private Object in(
      CanonicalSession session, SimulatedSocket socket, String method, JsonNode frame) {
    JsonNode params = frame.get("params");
    long generation = params.path("execution_generation").asLong();
    return switch (method) {
      case "session.resume" -> attach(socket, session, params);
      case "session.events.since" ->
          session.stream.since(
              params.path("replay_epoch").asText(), params.path("last_sequence").asLong());
      case "prompt.submit" -> submit(socket, session, frame);
      case "session.interrupt" -> session.interrupt(generation);
      case "session.steer" -> object().put("status", "queued");
      case "session.mutate" -> new CanonicalMutations(gateway, session).mutate(params);
      case "slash.exec" ->
          params.get("command").asText().equals("status")
              ? object().put("output", "All is well.")
              : new Refusal("unsupported_command");
      case "image.attach_bytes" ->
          sockets.get(socket).contains(session)
              ? object().put("path", "/" + gateway.newName("upload") + ".png")
              : new Refusal("permission_denied");
      case "prompt.cancel" -> about(session, params, session::cancel);
      case "prompt.resolve_unknown" ->
          about(session, params, admission -> session.resolve(admission, generation));
      default -> session.respond(socket, params);
    };
  }

  private static Object about(
      CanonicalSession session, JsonNode params, Function<Admission, Object> action) {
    return session.chat().admissions.stream()
        .filter(admission -> admission.id.equals(params.get("admission_id").asText()))
        .findFirst()
        .map(action)
        .orElse(new Refusal("not_found"));
  }

  private StoredChat create(JsonNode params) {
    String id = "local-" + params.path("request_id").asText(gateway.newName("request"));
    if (gateway.find(id).isEmpty()) {
      gateway.chats.add(new StoredChat(id));
    }
    return gateway.find(id).orElseThrow();
  }

  private JsonNode attach(SimulatedSocket socket, CanonicalSession session, JsonNode params) {
    sockets.get(socket).add(session);
    return session.attach(socket, params);
  }

  private Object submit(SimulatedSocket socket, CanonicalSession session, JsonNode frame) {
    if (!sockets.get(socket).contains(session)) {
      return new Refusal("permission_denied");
    }
    if (submitsFail.isEmpty()) {
      return session.submit(frame);
    }
    if (submitsFail.equals("storage_unavailable")) {
      session.submit(frame);
    }
    return new Refusal(submitsFail);
  }

  /** Neither scope lists the other's chats. */
  private JsonNode listing(boolean inMemory, int limit) {
    ObjectNode result = object();
    ArrayNode rows = result.putArray("sessions");
    ListFormats.newestFirst(gateway.chats)
        .filter(chat -> sessions.containsKey(chat) == inMemory && !chat.archived)
        .limit(limit)
        .forEach(chat -> rows.add(ListFormats.row(chat).put("session_id", chat.id())));
    return result;
  }

  private JsonNode activeList() {
    ObjectNode result = object();
    ArrayNode rows = result.putArray("sessions");
    live.forEach(
        it ->
            rows.addObject()
                .put("id", it.chat().id())
                .put("session_key", it.chat().id())
                .put("status", it.status()));
    return result;
  }
}
