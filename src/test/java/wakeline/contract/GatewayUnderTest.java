package wakeline.contract;

import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wakeline.rig.WireClient;

/** One test's access to a gateway. Closing it ends the chats and sockets that the test opened. */
final class GatewayUnderTest implements AutoCloseable {
  /** What a test may do beyond looking. */
  enum Permit {
    RUN_SCRIPTED_TURNS,
    WRITE_CONFIG
  }

  record Response(int status, JsonNode body) {}

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String TOKEN_HEADER = "X-Hermes-Session-Token";

  private final URI url;
  private final String token;
  private final Set<Permit> permits;
  private boolean servesHttp = true;
  private final List<WireClient> clients = new ArrayList<>();
  private final List<String> liveIds = new ArrayList<>();

  // An HTTP/2 upgrade attempt makes Hermes lose the body of a PUT.
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  GatewayUnderTest(URI url, String token, Permit... permits) {
    this.url = url;
    this.token = token;
    this.permits = Set.of(permits);
  }

  /** A gateway that is only a WebSocket, with no sign-in and no REST routes. */
  static GatewayUnderTest withoutHttp(URI url) {
    var gateway = new GatewayUnderTest(url, "", Permit.RUN_SCRIPTED_TURNS);
    gateway.servesHttp = false;
    return gateway;
  }

  void requireHttp() {
    assumeTrue(servesHttp, "The gateway has no sign-in and no REST routes");
  }

  String token() {
    return token;
  }

  void require(Permit permit) {
    assumeTrue(permits.contains(permit), "On this gateway the tests may not " + permit);
  }

  WireClient dial(String withToken) {
    var client = new WireClient(url, withToken);
    clients.add(client);
    return client;
  }

  /** A socket that is ready and, where there are server requests, has asked for them. */
  WireClient connect() {
    WireClient client = dialStandalone();
    takesServerRequests(client);
    return client;
  }

  /** A socket to {@code hermes serve} of any version that has said nothing yet. */
  WireClient dialStandalone() {
    WireClient client = dial(token);
    assumeFalse(ready(client).has("session_authority"), "The gateway speaks the canonical dialect");
    return client;
  }

  WireClient dialCanonical() {
    WireClient client = dial(token);
    assumeTrue(ready(client).has("session_authority"), "The gateway is not the canonical listener");
    return client;
  }

  static JsonNode ready(WireClient client) {
    return client.awaitEvent("gateway.ready").path("payload");
  }

  static boolean takesServerRequests(WireClient client) {
    return client.call("client.capabilities", Map.of("server_requests", true)).has("result");
  }

  ContractChat createChat() {
    WireClient client = connect();
    JsonNode created = client.result("session.create", Map.of());
    var chat =
        new ContractChat(
            client,
            created.path("session_id").asText(),
            created.path("stored_session_id").asText());
    liveIds.add(chat.liveId());
    return chat;
  }

  /** A new chat whose first prompt has been accepted. */
  ContractChat ask(String prompt) {
    require(Permit.RUN_SCRIPTED_TURNS);
    ContractChat chat = createChat();
    chat.submit(prompt);
    return chat;
  }

  /** Drops the chat's socket, and returns it on a new one that has yet to resume. */
  ContractChat reconnect(ContractChat chat) {
    chat.client().close();
    return new ContractChat(connect(), chat.liveId(), chat.storedId());
  }

  Response get(String route) {
    return get(route, Map.of(TOKEN_HEADER, token));
  }

  Response get(String route, Map<String, String> headers) {
    HttpRequest.Builder request = request(route);
    headers.forEach(request::header);
    return send(request);
  }

  Response put(String route, Map<String, ?> body) {
    require(Permit.WRITE_CONFIG);
    return send(
        request(route)
            .header(TOKEN_HEADER, token)
            .header("Content-Type", "application/json")
            .PUT(HttpRequest.BodyPublishers.ofString(JSON.valueToTree(body).toString())));
  }

  @Override
  public void close() {
    try (http) {
      if (!liveIds.isEmpty()) {
        WireClient client = connect();
        for (String liveId : liveIds) {
          // Closing alone would leave a running turn to stream on.
          client.call("session.interrupt", Map.of("session_id", liveId));
          client.call("session.close", Map.of("session_id", liveId));
        }
      }
    } finally {
      clients.forEach(WireClient::close);
    }
  }

  private HttpRequest.Builder request(String route) {
    requireHttp();
    return HttpRequest.newBuilder(URI.create(url.toString().replaceFirst("/$", "") + route))
        .timeout(Duration.ofSeconds(60));
  }

  private Response send(HttpRequest.Builder request) {
    var response = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    try {
      return new Response(response.statusCode(), JSON.readTree(response.body()));
    } catch (IOException e) {
      throw new AssertionError("HTTP " + response.statusCode() + " came without JSON", e);
    }
  }
}
