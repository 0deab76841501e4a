package wakeline.hermes.rest;

import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.ws.WebSocketEndpoint;

/** One way of signing in to Hermes. Calls block, and may come from several threads at once. */
public interface Credentials {

  /** Sends a request as the signed-in user, renewing the sign-in once if Hermes asks for that. */
  GatewayHttp.Response send(GatewayHttp http, String method, String route, @Nullable String json)
      throws ConnectFailureException;

  /** What opens the socket, good for one dial. */
  WebSocketEndpoint.Upgrade upgrade(GatewayHttp http) throws ConnectFailureException;

  /** What to tell the user when Hermes itself answers 401; {@code gated} if it wants a login. */
  String refusalMessage(boolean gated);

  /** Whether this is a session token, and not a password or browser sign-in. */
  default boolean isToken() {
    return false;
  }

  /** The text without any of these secrets, which a server may echo in its own words. */
  String redact(String text);
}
