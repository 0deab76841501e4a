package wakeline.hermes.attach;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import wakeline.hermes.HermesRest;
import wakeline.hermes.RestAnswer;
import wakeline.hermes.home.ServerFiles;
import wakeline.net.ConnectFailureException;

/**
 * The {@code hermes gateway restart} that a server last ran. With no supervisor, that process goes
 * on to become the gateway.
 *
 * @param pid zero if the server has run none
 * @param output what it has printed
 */
record RestartCommand(long pid, boolean running, int exitCode, List<String> output) {
  private static final String ROUTE = "/api/actions/gateway-restart/status?lines=40";
  private static final String HEADER = "=== gateway-restart started";

  /** Blocks. Empty if the server does not tell. */
  static Optional<RestartCommand> last(HermesRest server) throws ConnectFailureException {
    RestAnswer answer = server.ask("GET", ROUTE, null);
    if (ServerFiles.isWithheld(answer)) {
      return Optional.empty();
    }
    JsonNode json = answer.orThrow();
    List<String> log = json.path("lines").valueStream().map(JsonNode::asText).toList();
    return Optional.of(
        new RestartCommand(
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

  private boolean printed(String words) {
    return output.stream().anyMatch(line -> line.contains(words));
  }
}
