package wakeline.net.route;

import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.Remedy;

/** Reaches a gateway by an address, a tunnel, or a process on this computer. */
public interface Route {

  /** Returns a route that goes straight to this address. */
  static Route to(GatewayAddress address) {
    return () -> new OpenRoute(address, () -> {});
  }

  /**
   * Opens the route for one dial or one HTTP connection. It blocks, and an interrupt abandons it.
   * No two open routes share a connection or a tunnel, which may have died in the laptop's sleep.
   */
  OpenRoute open() throws ConnectFailureException;

  /** Returns the same route, with this advice appended to its failures. */
  default Route with(Remedy.Advice advice) {
    return () -> {
      OpenRoute openRoute = open();
      return new OpenRoute(
          openRoute.address(), openRoute.transport().with(advice), openRoute.release());
    };
  }
}
