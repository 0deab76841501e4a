package wakeline.hermes.rest;

import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.ws.WebSocketEndpoint;

/** Authenticates requests to Hermes. Calls block, and may come from several threads at once. */
public interface Credentials {

  /** Sends a request as the signed-in user, renewing the sign-in once if Hermes asks for that. */
  GatewayHttp.Response send(GatewayHttp http, String method, String route, @Nullable String json)
      throws ConnectFailureException;

  /** Returns the request that opens the WebSocket. It is valid for one dial. */
  WebSocketEndpoint.Upgrade upgrade(GatewayHttp http) throws ConnectFailureException;

  /** Returns the message for a 401 from Hermes, which is {@code gated} if it wants a sign-in. */
  String refusalMessage(boolean gated);

  /** Returns whether this is a session token, and not a password or browser sign-in. */
  default boolean isToken() {
    return false;
  }

  /** Removes these secrets from a text, because a server may echo them in an error. */
  String redact(String text);
}
