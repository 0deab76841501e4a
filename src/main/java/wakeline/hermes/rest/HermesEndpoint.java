package wakeline.hermes.rest;

import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.ws.WebSocketEndpoint;

/** Combines the route to a Hermes with the credentials for it. */
public record HermesEndpoint(Route route, Credentials credentials) implements WebSocketEndpoint {

  public HermesEndpoint(GatewayAddress address, Credentials credentials) {
    this(Route.to(address), credentials);
  }

  @Override
  public Upgrade upgrade(OpenRoute openRoute) throws ConnectFailureException {
    return credentials.upgrade(RestExchange.http(openRoute));
  }

  /**
   * Asks the REST API, because a bad token, Host or peer all get the same bare 403 on the socket.
   */
  @Override
  public ConnectFailure explainRefusal(OpenRoute openRoute, int status) {
    try {
      new RestExchange(openRoute, credentials).checkAccess();
    } catch (ConnectFailureException e) {
      return e.failure();
    }
    return ConnectFailure.network(
        "The gateway takes the %s, but its WebSocket was turned away (HTTP %d). A proxy in front of it must allow WebSockets, and pass on the Upgrade and Connection headers."
            .formatted(credentials.isToken() ? "token" : "sign-in", status));
  }
}
