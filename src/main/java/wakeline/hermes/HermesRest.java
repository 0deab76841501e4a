package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wakeline.link.GatewayAddress;
import wakeline.link.GatewayHttp;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;

/** Hermes's REST API, signed in with a session token. Every call blocks. */
public final class HermesRest {
  private static final Duration DEADLINE = Duration.ofSeconds(20);

  private final GatewayHttp http;
  private final SessionToken token;

  public HermesRest(GatewayAddress address, SessionToken token) {
    this.http = new GatewayHttp(address, DEADLINE);
    this.token = token;
  }

  JsonNode get(String route) throws TroubleException {
    return send("GET", route, null);
  }

  /** The JSON of a successful answer; any other answer is explained in the exception. */
  JsonNode send(String method, String route, @Nullable JsonNode body) throws TroubleException {
    GatewayHttp.Response response =
        http.send(
            method,
            route,
            Map.of("X-Hermes-Session-Token", token.value()),
            body == null ? null : body.toString());
    JsonNode json = Json.parse(response.body());
    if (response.status() / 100 == 2 && json.isContainerNode()) {
      return json;
    }
    throw new TroubleException(explain(response.status(), json));
  }

  /** Succeeds only if this is Hermes and it accepts the token. */
  void checkAccess() throws TroubleException {
    // Status is public, so it says what this server is but nothing about the token.
    GatewayHttp.Response status = http.send("GET", "/api/status", Map.of(), null);
    if (status.status() >= 500) {
      throw new TroubleException(unavailable(status.status()));
    }
    if (!Json.parse(status.body()).has("gateway_running")) {
      throw new TroubleException(notHermes(status.status()));
    }
    get("/api/sessions?limit=1");
  }

  private Trouble explain(int status, JsonNode body) {
    if (status == 401 && Json.text(body, "error").matches("unauthenticated|session_expired")) {
      return new Trouble(
          Trouble.Kind.SIGN_IN,
          "This gateway wants a password or browser sign-in, and Wakeline has only a session"
              + " token. Reach it on its loopback address, through an SSH tunnel.");
    }
    String detail = Json.text(body, "detail");
    if (status == 401 && detail.equals("Unauthorized")) {
      return new Trouble(
          Trouble.Kind.SIGN_IN,
          token.value().isEmpty()
              ? "The gateway needs its session token."
              : "The gateway refused the session token.");
    }
    if (!detail.isEmpty()) {
      return Trouble.network("The gateway answered HTTP " + status + ": " + detail);
    }
    return status >= 500 ? unavailable(status) : notHermes(status);
  }

  private Trouble unavailable(int status) {
    return Trouble.network(
        http.address().hostAndPort() + " is not ready to serve (HTTP " + status + ").");
  }

  private Trouble notHermes(int status) {
    return new Trouble(
        Trouble.Kind.WRONG_SERVER,
        "%s answered (HTTP %d), but it is not a Hermes gateway. Check the port, or look for a Wi-Fi login page."
            .formatted(http.address().hostAndPort(), status));
  }
}
