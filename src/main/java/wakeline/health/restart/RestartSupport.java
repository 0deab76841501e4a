package wakeline.health.restart;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import wakeline.health.ProcessInfo;
import wakeline.health.supervisor.ServiceManager;
import wakeline.health.supervisor.ServiceNames;
import wakeline.health.supervisor.Supervision;
import wakeline.host.GatewayHome;

/** What restarts and the guard need to know of one product. Calls may block. */
public interface RestartSupport {

  ServiceNames serviceNames();

  /** The home of the gateway that serves this one, where the product shares gateways. */
  default GatewayHome gatewayHome(GatewayHome selected) throws IOException {
    return selected;
  }

  /** What runs the gateway of this home. */
  default Supervision supervision(GatewayHome home) {
    return new ServiceManager(home, serviceNames()).find();
  }

  /**
   * Has the product's own program restart the gateway of this home, and no other.
   *
   * @param found why no supervisor does it
   * @return empty if the program is not there
   */
  Optional<RestartResult> restartByProgram(GatewayHome home, Supervision found);

  /**
   * Asks the gateway's server, once.
   *
   * @param process what a look has just shown of the gateway's process
   */
  RestartResult restartByServer(ProcessInfo process);

  /** The port that the gateway's own process listens on, if its files name one. */
  OptionalInt port(GatewayHome home);
}
