package wakeline.health.restart;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import wakeline.health.ProcessInfo;
import wakeline.health.supervisor.Supervision;
import wakeline.host.GatewayHome;

/** What a restart and the guard need to know about one product. Every call may block. */
public interface RestartSupport {
  /** Returns the home of the gateway that serves the selected home, if homes can share one. */
  default GatewayHome gatewayHome(GatewayHome selected) throws IOException {
    return selected;
  }

  /** Finds what runs the gateway of this home. */
  Supervision supervision(GatewayHome home);

  /**
   * Has the product's own program restart the gateway of this home, and no other. It returns
   * nothing if the program is not installed.
   */
  Optional<RestartResult> restartByProgram(GatewayHome home, Supervision found);

  /** Asks the gateway's server, once. */
  RestartResult restartByServer(ProcessInfo process);

  /** Returns the port that the gateway's own process listens on, if its files name one. */
  OptionalInt port(GatewayHome home);
}
