package wakeline.hermes.restart;

import java.util.List;
import java.util.Optional;
import wakeline.hermes.home.ServerFiles;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;

/**
 * The {@code hermes gateway restart} that a server last ran. With no supervisor, that process goes
 * on to become the gateway.
 *
 * @param pid zero if the server has run none
 * @param lines what it has printed
 */
record RestartCommandStatus(long pid, boolean running, int exitCode, List<String> lines) {
  private static final String ROUTE = "/api/actions/gateway-restart/status?lines=40";
  private static final String HEADER = "=== gateway-restart started";

  /** The server's log also holds the output of earlier commands, which is dropped. */
  RestartCommandStatus {
    lines = lines.reversed().stream().takeWhile(it -> !it.startsWith(HEADER)).toList().reversed();
  }

  /** Returns nothing if the server withholds the status. */
  static Optional<RestartCommandStatus> last(HermesRest server) throws ConnectFailureException {
    RestResponse response = server.request("GET", ROUTE, null);
    return ServerFiles.isWithheld(response)
        ? Optional.empty()
        : Optional.of(Json.read(response.orThrow(), RestartCommandStatus.class));
  }

  /**
   * Returns whether it stopped the gateway and started none. Hermes 0.22 caches for two seconds
   * that a gateway runs, so after a quick stop it believes that the old one is still there.
   */
  boolean stoppedOnly() {
    return !running
        && printed("Stopped gateway for this profile")
        && (printed("nothing to start") || printed("Nothing was started"));
  }

  boolean becameGateway() {
    return running && printed("Hermes Gateway Starting");
  }

  private boolean printed(String text) {
    return lines.stream().anyMatch(line -> line.contains(text));
  }
}
