package wakeline.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.rig.KurahiConfigFile.JSON;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** One WebSocket of the simulator: challenge, connect, and then requests within their scopes. */
final class KurahiSession {
  private static final int PROTOCOL_ERROR = 1002;
  private static final int POLICY = 1008;
  private static final List<String> METHODS =
      List.of("config.get", "config.patch", "plugins.list", "logs.tail");

  /** An error reply. During the handshake, the socket is then closed. */
  static final class Refusal extends Exception {
    private final ObjectNode error;

    Refusal(String message) {
      this("INVALID_REQUEST", message);
    }

    Refusal(String code, String message) {
      error = JSON.createObjectNode().put("code", code).put("message", message);
    }

    Refusal with(String detail, JsonNode value) {
      error.putObject("details").set(detail, value);
      return this;
    }
  }

  private final SimulatedKurahi gateway;
  private final ServerConnection end;
  private volatile List<String> scopes = List.of();
  private int sequence;

  KurahiSession(SimulatedKurahi gateway, ServerConnection end) {
    this.gateway = gateway;
    this.end = end;
  }

  static void only(JsonNode object, Set<String> fields) throws Refusal {
    if (!object.propertyStream().allMatch(field -> fields.contains(field.getKey()))) {
      throw new Refusal("invalid params: must NOT have additional properties");
    }
  }

  void serve() throws IOException {
    send(
        event(
            "connect.challenge",
            JSON.createObjectNode().put("nonce", UUID.randomUUID().toString())));
    while (true) {
      ServerConnection.Frame frame = end.readFrame();
      gateway.awaitThaw();
      switch (frame.opcode()) {
        case ServerConnection.PING -> end.send(ServerConnection.PONG, frame.payload().array());
        case ServerConnection.TEXT -> receive(new String(frame.payload().array(), UTF_8));
        default -> end.drop();
      }
    }
  }

  /** Events go only to a client that has connected. */
  synchronized void broadcast(String name, JsonNode payload) {
    if (!scopes.isEmpty()) {
      send(event(name, payload).put("seq", ++sequence));
    }
  }

  private void receive(String text) throws IOException {
    JsonNode request;
    try {
      request = JSON.readTree(text);
    } catch (JsonProcessingException e) {
      end.close(POLICY);
      return;
    }
    ObjectNode reply =
        JSON.createObjectNode().put("type", "res").put("id", request.path("id").asText());
    String method = request.path("method").asText();
    try {
      only(request, Set.of("type", "id", "method", "params"));
      if (!request.path("type").asText().equals("req") || !request.path("id").isTextual()) {
        throw new Refusal("invalid request frame");
      }
      gateway.recordCall(method, request.path("params"));
      JsonNode payload =
          scopes.isEmpty()
              ? connect(method, request.path("params"))
              : call(method, request.path("params"));
      send(reply.put("ok", true).set("payload", payload));
    } catch (Refusal refusal) {
      send(reply.put("ok", false).set("error", refusal.error));
      if (scopes.isEmpty()) {
        end.close(refusal.error.at("/details/expectedProtocol").isInt() ? PROTOCOL_ERROR : POLICY);
      }
    }
  }

  private JsonNode connect(String method, JsonNode params) throws Refusal {
    if (!method.equals("connect")) {
      throw new Refusal("invalid handshake: first request must be connect");
    }
    JsonNode client = params.path("client");
    only(
        params,
        Set.of(
            "minProtocol",
            "maxProtocol",
            "client",
            "role",
            "scopes",
            "auth",
            "caps",
            "locale",
            "userAgent"));
    only(client, Set.of("id", "displayName", "version", "platform", "mode", "instanceId"));
    only(params.path("auth"), Set.of("token", "password"));
    if (!Set.of("gateway-client", "cli").contains(client.path("id").asText())
        || !Set.of("ui", "cli", "backend").contains(client.path("mode").asText())
        || client.path("version").asText().isEmpty()
        || client.path("platform").asText().isEmpty()
        || !params.path("role").asText("operator").equals("operator")) {
      throw new Refusal("invalid connect params");
    }
    int protocol = gateway.protocol();
    if (params.path("maxProtocol").asInt() < protocol
        || params.path("minProtocol").asInt() > protocol) {
      throw new Refusal("protocol mismatch").with("expectedProtocol", JSON.valueToTree(protocol));
    }
    authenticate(params.at("/auth/token").asText());
    List<String> asked = params.path("scopes").valueStream().map(JsonNode::asText).toList();
    scopes = asked.isEmpty() ? List.of("operator.admin") : asked;
    ObjectNode hello = JSON.createObjectNode().put("type", "hello-ok").put("protocol", protocol);
    hello
        .putObject("server")
        .put("version", SimulatedKurahi.VERSION)
        .put("connId", UUID.randomUUID().toString());
    hello.putObject("features").set("methods", JSON.valueToTree(METHODS));
    hello.putObject("snapshot");
    hello
        .putObject("policy")
        .put("maxPayload", 512 << 10)
        .put("tickIntervalMs", SimulatedKurahi.TICK.toMillis());
    return hello;
  }

  private void authenticate(String token) throws Refusal {
    if (token.isEmpty()) {
      throw new Refusal("NOT_PAIRED", "device identity required");
    }
    if (gateway.isRateLimited()) {
      var limited = new Refusal("UNAVAILABLE", "too many authentication attempts; retry after 1s");
      limited.error.put("retryable", true).put("retryAfterMs", 1000);
      throw limited;
    }
    if (!token.equals(gateway.token())) {
      throw new Refusal("unauthorized: gateway token mismatch (provide gateway auth token)");
    }
  }

  private JsonNode call(String method, JsonNode params) throws Refusal, IOException {
    String needed = method.startsWith("config.") ? "operator.admin" : "operator.read";
    if (!scopes.contains("operator.admin") && !scopes.contains(needed)) {
      throw new Refusal("missing scope: " + needed);
    }
    if (!METHODS.contains(method)) {
      throw new Refusal("unknown method: " + method);
    }
    if (method.equals("config.patch")) {
      return gateway.patch(params, end);
    }
    if (method.equals("logs.tail")) {
      only(params, Set.of("cursor", "limit", "maxBytes"));
      return gateway.log();
    }
    only(params, Set.of());
    return method.equals("config.get") ? gateway.config().snapshot() : gateway.plugins();
  }

  private static ObjectNode event(String name, JsonNode payload) {
    return JSON.createObjectNode().put("type", "event").put("event", name).set("payload", payload);
  }

  private void send(JsonNode frame) {
    end.send(ServerConnection.TEXT, frame.toString().getBytes(UTF_8));
  }
}
