package wakeline.hermes;

import wakeline.link.Entrance;
import wakeline.link.GatewayAddress;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;

/** One way in to a Hermes: how to get there, and how to sign in. */
public record HermesEntrance(Route route, Credentials credentials) implements Entrance {

  public HermesEntrance(GatewayAddress address, Credentials credentials) {
    this(Route.to(address), credentials);
  }

  @Override
  public Upgrade upgrade(Passage passage) throws TroubleException {
    return credentials.upgrade(RestExchange.http(passage));
  }

  /** Hermes answers a bad token, a bad Host and a bad peer with the same bare 403, so ask REST. */
  @Override
  public Trouble explainRefusal(Passage passage, int status) {
    try {
      new RestExchange(RestExchange.http(passage), credentials).checkAccess();
    } catch (TroubleException e) {
      return e.trouble();
    }
    return Trouble.network(
        "The gateway takes the %s, but its WebSocket was turned away (HTTP %d). A proxy in front of it must allow WebSockets, and pass on the Upgrade and Connection headers."
            .formatted(credentials.isToken() ? "token" : "sign-in", status));
  }
}
