package wakeline.simulation;

import static java.util.Map.entry;
import static wakeline.simulation.Frames.object;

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

/**
 * One life of the listener inside {@code hermes gateway}. Where Hermes would refuse a method or a
 * parameter as unknown, this fails the test, so that no fallback can hide it.
 */
final class CanonicalProcess implements HermesProcess {
  /** An error's {@code data.reason}. */
  record Refusal(String reason) {}

  /** Keys of Hermes's closed parameter sets. One that ends in a question mark may be left out. */
  private static final Map<String, String> CONTRACT =
      Map.ofEntries(
          entry("gateway.ping", ""),
          entry("client.capabilities", "server_requests?"),
          entry("session.create", "request_id? source? title? cwd? model? profile?"),
          entry("session.resume", "session_id omit_messages? display_projection? profile?"),
          entry("session.list", "scope? limit? title? include_hidden? profile?"),
          entry("session.interrupt", "session_id execution_generation profile?"),
          entry("session.events.since", "session_id last_sequence? replay_epoch? profile?"),
          entry("prompt.submit", "session_id text submission_id queued? attachments? profile?"),
          entry("session.steer", "session_id execution_generation text profile?"),
          entry(
              "session.mutate",
              "session_id request_id expected_revision operation payload expected_generation? profile?"),
          entry("image.attach_bytes", "session_id content_base64 filename? profile?"),
          entry("prompt.cancel", "session_id admission_id profile?"),
          entry("prompt.resolve_unknown", "session_id admission_id execution_generation profile?"),
          entry("approval.respond", "session_id execution_generation prompt_id choice profile?"),
          entry("clarify.respond", "session_id execution_generation prompt_id answer profile?"));

  /** While set, each submit gets this reason. A storage error comes after the commit. */
  String submitsFail = "";

  private final Gateway gateway;
  private final ProcessLoop loop;
  private final Map<Wire, Set<CanonicalSession>> wires = new LinkedHashMap<>();
  private final Map<StoredChat, CanonicalSession> sessions = new HashMap<>();
  private final List<CanonicalSession> live = new ArrayList<>();
  private int stirs;

  CanonicalProcess(Gateway gateway, ProcessLoop loop) {
    this.gateway = gateway;
    this.loop = loop;
    gateway.chats.stream().filter(chat -> !chat.admissions.isEmpty()).forEach(this::session);
  }

  @Override
  public ProcessLoop loop() {
    return loop;
  }

  CanonicalSession session(StoredChat chat) {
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
  public void crash() {
    loop.kill();
    live.forEach(CanonicalSession::die);
    live.clear();
    wires.keySet().forEach(Wire::hangUp);
  }

  @Override
  public void stir() {
    boolean evict = stirs++ % 2 == live.size() % 2;
    live.stream()
        .map(session -> session.stream)
        .forEach(evict ? CanonicalStream::evict : CanonicalStream::overflow);
  }

  @Override
  public void accepted(Wire wire) {
    wires.put(wire, new HashSet<>());
    ObjectNode payload = object().put("heartbeat", true).put("replay_epoch", "not a session's");
    payload.put("session_authority", true);
    wire.toClient(Frames.event(object().put("type", "gateway.ready").set("payload", payload)));
  }

  @Override
  public void closed(Wire wire) {
    live.forEach(session -> session.stream.leave(wire));
  }

  @Override
  public void received(Wire wire, JsonNode frame) {
    if (!frame.has("method")) {
      return;
    }
    String method = frame.get("method").asText();
    checkContract(method, frame.get("params"));
    Object result = handle(wire, method, frame);
    ObjectNode reply = Frames.envelope().set("id", frame.get("id"));
    if (result instanceof Refusal(String reason)) {
      ObjectNode error = reply.putObject("error");
      // The client is to go by the reason, whatever the message.
      error.put("code", reason.equals("storage_unavailable") ? 5001 : 4001).put("message", "no");
      error.putObject("data").put("reason", reason);
    } else {
      reply.set("result", (JsonNode) result);
    }
    if (method.equals("gateway.ping")) {
      wire.toClient(reply);
    } else {
      loop.schedule(gateway.moment(), () -> wire.toClient(reply));
    }
  }

  private static void checkContract(String method, JsonNode params) {
    Broken.unless(CONTRACT.containsKey(method), "called a method that is not served", method);
    List<String> keys = List.of(CONTRACT.get(method).split(" "));
    params.forEachEntry(
        (key, _) ->
            Broken.unless(
                keys.contains(key) || keys.contains(key + "?"), method + " has no such key", key));
    for (String key : keys) {
      Broken.unless(
          key.isEmpty() || key.endsWith("?") || params.hasNonNull(key), method + " needs", key);
    }
  }

  private Object handle(Wire wire, String method, JsonNode frame) {
    JsonNode params = frame.get("params");
    if (method.equals("gateway.ping") || method.equals("client.capabilities")) {
      return object().put("ok", true);
    }
    if (!params.path("profile").asText().equals(gateway.profile)) {
      return new Refusal("profile_mismatch");
    }
    return switch (method) {
      case "session.create" -> attach(wire, session(create(params)), object());
      case "session.list" -> listing(params.path("scope").asText("live").equals("live"));
      default ->
          gateway
              .find(params.get("session_id").asText())
              .map(chat -> in(session(chat), wire, method, frame))
              .orElse(new Refusal("not_found"));
    };
  }

  private Object in(CanonicalSession session, Wire wire, String method, JsonNode frame) {
    JsonNode params = frame.get("params");
    long generation = params.path("execution_generation").asLong();
    return switch (method) {
      case "session.resume" -> attach(wire, session, params);
      case "session.events.since" ->
          session.stream.since(
              params.path("replay_epoch").asText(), params.path("last_sequence").asLong());
      case "prompt.submit" -> submit(wire, session, frame);
      case "session.interrupt" -> session.interrupt(generation);
      case "session.steer" -> object().put("status", "queued");
      case "session.mutate" -> object().set("operation", params.get("operation"));
      case "image.attach_bytes" ->
          wires.get(wire).contains(session)
              ? object().put("path", "/" + gateway.newName("upload") + ".png")
              : new Refusal("permission_denied");
      case "prompt.cancel" -> about(session, params, session::cancel);
      case "prompt.resolve_unknown" ->
          about(session, params, admission -> session.resolve(admission, generation));
      default -> session.respond(wire, params);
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

  private JsonNode attach(Wire wire, CanonicalSession session, JsonNode params) {
    wires.get(wire).add(session);
    return session.attach(wire, params);
  }

  private Object submit(Wire wire, CanonicalSession session, JsonNode frame) {
    if (!wires.get(wire).contains(session)) {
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
  private JsonNode listing(boolean inMemory) {
    ObjectNode result = object();
    ArrayNode rows = result.putArray("sessions");
    gateway.chats.stream()
        .filter(chat -> sessions.containsKey(chat) == inMemory)
        .forEach(
            chat ->
                rows.addObject()
                    .put("id", chat.id())
                    .put("session_id", chat.id())
                    .put("message_count", chat.rows.size()));
    return result;
  }
}
