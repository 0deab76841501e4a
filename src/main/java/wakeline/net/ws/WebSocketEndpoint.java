package wakeline.net.ws;

import java.util.List;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/** Tells a dial how to reach a product's WebSocket. It runs on the dial's thread, and may block. */
public interface WebSocketEndpoint {

  Route route();

  /** Signs in for one dial. */
  Upgrade upgrade(OpenRoute openRoute) throws ConnectFailureException;

  /** Explains why the upgrade got this HTTP status, which alone rarely shows the cause. */
  ConnectFailure explainRefusal(OpenRoute openRoute, int status);

  /**
   * Holds the upgrade request. Either part can hold a credential, so neither is ever logged.
   *
   * @param path with its query, below the address's prefix
   */
  record Upgrade(String path, List<String> subprotocols) {
    @Override
    public String toString() {
      return "Upgrade[hidden]";
    }
  }
}
