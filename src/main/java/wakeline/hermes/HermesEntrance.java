package wakeline.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import wakeline.link.Entrance;
import wakeline.link.GatewayAddress;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;

/** The way in to Hermes's socket with a session token. */
public record HermesEntrance(GatewayAddress address, SessionToken token) implements Entrance {

  @Override
  public URI socketUri() {
    return address.webSocket("/api/ws?token=" + URLEncoder.encode(token.value(), UTF_8));
  }

  /** Hermes answers a bad token, a bad Host and a bad peer with the same bare 403, so ask REST. */
  @Override
  public Trouble explainRefusal(int status) {
    try {
      new HermesRest(address, token).checkAccess();
    } catch (TroubleException e) {
      return e.trouble();
    }
    return Trouble.network(
        "The gateway takes the token, but its WebSocket was turned away (HTTP %d). A proxy may be blocking it."
            .formatted(status));
  }
}
