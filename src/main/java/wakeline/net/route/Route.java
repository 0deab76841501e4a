package wakeline.net.route;

import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.Remedy;

/** One way to reach a gateway: an address, a tunnel, or a process on this computer. */
public interface Route {

  /** Straight to this address. */
  static Route to(GatewayAddress address) {
    return () -> new OpenRoute(address, () -> {});
  }

  /**
   * Makes the way ready for one dial or one request. It blocks, and an interrupt abandons it. No
   * two passages share a connection or a tunnel that may have died in the laptop's sleep.
   */
  OpenRoute open() throws ConnectFailureException;

  /** The same route, whose troubles end with this advice. */
  default Route with(Remedy.Advice advice) {
    return () -> {
      OpenRoute openRoute = open();
      return new OpenRoute(
          openRoute.address(), openRoute.transport().with(advice), openRoute.release());
    };
  }
}
