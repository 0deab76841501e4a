package wakeline.hermes.rest;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wakeline.gateway.GatewayToken;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.ws.WebSocketEndpoint;

/** The value of the gateway's {@code HERMES_DASHBOARD_SESSION_TOKEN}; empty if none was given. */
public record SessionToken(String value) implements Credentials {

  /**
   * Takes a token as it was pasted.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public SessionToken {
    value = new GatewayToken(value).value();
  }

  @Override
  public GatewayHttp.Response send(
      GatewayHttp http, String method, String route, @Nullable String json)
      throws ConnectFailureException {
    return http.send(method, route, Map.of("X-Hermes-Session-Token", value), json);
  }

  @Override
  public WebSocketEndpoint.Upgrade upgrade(GatewayHttp http) {
    return new WebSocketEndpoint.Upgrade("/api/ws?token=" + HermesRest.encode(value), List.of());
  }

  @Override
  public String refusalMessage(boolean gated) {
    if (gated) {
      return "This gateway wants a password or browser sign-in, not a session token.";
    }
    return value.isEmpty()
        ? "The gateway needs its session token."
        : "The gateway refused the session token.";
  }

  @Override
  public boolean isToken() {
    return true;
  }

  @Override
  public String redact(String text) {
    return value.isEmpty() ? text : text.replace(value, "[token]");
  }

  @Override
  public String toString() {
    return "SessionToken[hidden]";
  }
}
