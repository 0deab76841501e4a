package wakeline.hermes.restart;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import wakeline.hermes.home.ServerFiles;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.net.ConnectFailureException;

/**
 * The {@code hermes gateway restart} that a server last ran. With no supervisor, that process goes
 * on to become the gateway.
 *
 * @param pid zero if the server has run none
 * @param output what it has printed
 */
record RestartCommandStatus(long pid, boolean running, int exitCode, List<String> output) {
  private static final String ROUTE = "/api/actions/gateway-restart/status?lines=40";
  private static final String HEADER = "=== gateway-restart started";

  /** Blocks. Empty if the server does not tell. */
  static Optional<RestartCommandStatus> last(HermesRest server) throws ConnectFailureException {
    RestResponse response = server.request("GET", ROUTE, null);
    if (ServerFiles.isWithheld(response)) {
      return Optional.empty();
    }
    JsonNode json = response.orThrow();
    List<String> log = json.path("lines").valueStream().map(JsonNode::asText).toList();
    return Optional.of(
        new RestartCommandStatus(
            json.path("pid").asLong(),
            json.path("running").asBoolean(),
            json.path("exit_code").asInt(),
            log.reversed().stream()
                .takeWhile(line -> !line.startsWith(HEADER))
                .toList()
                .reversed()));
  }

  /**
   * Whether it stopped the gateway and then started none. Hermes 0.22 remembers for two seconds
   * that a gateway runs, so after a quick stop it gives way to the very process that it ended.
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
    return output.stream().anyMatch(line -> line.contains(text));
  }
}
