package wakeline.net.ws;

import java.util.List;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/** A product's way in to its WebSocket. Called on a dial's own thread, so it may block. */
public interface WebSocketEndpoint {

  Route route();

  /** Signs in for one dial. */
  Upgrade upgrade(OpenRoute openRoute) throws ConnectFailureException;

  /** Why the upgrade got this HTTP status. The status alone rarely says. */
  ConnectFailure explainRefusal(OpenRoute openRoute, int status);

  /**
   * What to ask for. Either part can hold a credential, so neither is ever logged.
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
