package wakeline.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.WebSocketHandshakeException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.rig.WireClient;

/** Signing in, liveness and JSON-RPC framing. */
interface LinkContract extends Contract {
  @ParameterizedTest
  @ValueSource(strings = {"", "wrong-token"})
  default void theUpgradeIsRefusedWithoutTheToken(String token) {
    gateway().requireHttp();
    assertThatThrownBy(() -> gateway().dial(token))
        .cause()
        .isInstanceOfSatisfying(
            WebSocketHandshakeException.class,
            refusal -> assertThat(refusal.getResponse().statusCode()).isEqualTo(403));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/api/sessions", "/api/config", "/api/config/raw"})
  default void restTakesTheTokenInEitherHeaderAndNowhereElse(String route) {
    String token = gateway().token();
    assertThat(gateway().get(route).status()).isEqualTo(200);
    assertThat(gateway().get(route, Map.of("Authorization", "Bearer " + token)).status())
        .isEqualTo(200);

    for (GatewayUnderTest.Response refused :
        List.of(
            gateway().get(route, Map.of()),
            gateway().get(route, Map.of("X-Hermes-Session-Token", "wrong-token")),
            gateway().get(route + "?token=" + token, Map.of()))) {
      assertThat(refused.status()).isEqualTo(401);
      assertThat(refused.body().path("detail").asText()).isEqualTo("Unauthorized");
    }
  }

  @Test
  default void statusIsPublicAndIdentifiesHermes() {
    GatewayUnderTest.Response status = gateway().get("/api/status", Map.of());
    assertThat(status.status()).isEqualTo(200);
    assertThat(status.body().path("gateway_running").isBoolean()).isTrue();
    assertThat(status.body().path("version").asText()).isNotEmpty();
  }

  @Test
  default void readyComesFirstAndBelongsToNoSession() {
    JsonNode first = gateway().dial(gateway().token()).await("a frame", _ -> true);
    assertThat(first.path("jsonrpc").asText()).isEqualTo("2.0");
    assertThat(first.path("method").asText()).isEqualTo("event");
    assertThat(first.at("/params/type").asText()).isEqualTo("gateway.ready");
    assertThat(first.at("/params/payload/skin").isObject()).isTrue();
    assertThat(first.path("params").fieldNames()).toIterable().doesNotContain("session_id", "seq");
  }

  @Test
  default void aWebSocketPingIsEchoed() {
    assertThat(gateway().connect().ping("probe-7").join()).isEqualTo("probe-7");
  }

  @Test
  default void gatewayPingWorksExactlyWhenReadyAnnouncesIt() {
    WireClient client = gateway().dial(gateway().token());
    JsonNode reply = client.call("gateway.ping", Map.of());
    if (GatewayUnderTest.ready(client).path("heartbeat").asBoolean()) {
      assertThat(reply.path("result")).hasToString("{\"ok\":true}");
    } else {
      assertThat(errorCode(reply)).isEqualTo(-32601);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {not json                                                       | null | -32700
          []                                                              | null | -32600
          {"jsonrpc":"2.0","id":7,"method":"no.such.method","params":{}}  | 7    | -32601
          {"jsonrpc":"2.0","id":"x","method":"session.list","params":[1]} | "x"  | -32602
          """)
  default void aBadFrameGetsAnErrorAndTheSocketLives(String frame, String id, int code) {
    WireClient client = gateway().dialStandalone();
    client.send(frame);

    JsonNode reply = client.await("an error", received -> received.has("error"));
    assertThat(errorCode(reply)).isEqualTo(code);
    assertThat(reply.path("id")).hasToString(id);
    assertThat(reply.at("/error/message").asText()).isNotEmpty();
    assertThat(client.result("session.list", Map.of("limit", 1)).path("sessions").isArray())
        .isTrue();
  }

  @Test
  default void aGatewayWithServerRequestsListsThem() {
    JsonNode reply =
        gateway().connect().call("client.capabilities", Map.of("server_requests", true));
    if (reply.has("result")) {
      assertThat(each(reply.at("/result/server_requests"), "")).contains("approval", "clarify");
    } else {
      assertThat(errorCode(reply)).isEqualTo(-32601);
    }
  }

  /** Nothing announces strict parameters, but they are older than {@code client.capabilities}. */
  @ParameterizedTest
  @ValueSource(strings = {"session.list", "session.create", "session.resume", "prompt.submit"})
  default void anUnknownParameterFailsTheCall(String method) {
    WireClient client = gateway().connect();
    assumeTrue(
        GatewayUnderTest.takesServerRequests(client), "The gateway ignores unknown parameters");
    JsonNode reply = client.call(method, Map.of("submission_id", "1"));
    assertThat(errorCode(reply)).isEqualTo(4000);
    assertThat(reply.at("/error/message").asText()).contains("submission_id");
  }
}
