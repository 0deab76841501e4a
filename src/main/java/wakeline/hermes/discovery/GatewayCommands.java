package wakeline.hermes.discovery;

import static wakeline.hermes.discovery.BackendLocator.failure;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.host.HostProcess;
import wakeline.net.ConnectFailureException;

/**
 * The gateway commands of a Hermes that passed the probe. Only {@link #start} starts one.
 *
 * @param socketTickets whether {@code tickets --serve} also has tickets for the WebSocket
 */
record GatewayCommands(HermesProgram program, boolean socketTickets) {
  private static final Pattern ORIGIN = Pattern.compile("http://127\\.0\\.0\\.1:(\\d{1,5})/?");

  /** One gateway process, and a ticket for one socket to it. */
  record Attached(int port, String instance, String ticket) {
    @Override
    public String toString() {
      return "Attached[port=" + port + "]";
    }
  }

  static ConnectFailureException stopped() {
    return failure("The Hermes gateway is not running. Start it with: hermes gateway start");
  }

  /** The running gateway, or nothing if there is none. Any other state is thrown in words. */
  Optional<Attached> attach() throws ConnectFailureException, InterruptedException {
    return attach(program.command("gateway", "attach", "--json"));
  }

  /** Starts a gateway that exits when it is idle, even if the user has stopped the last one. */
  void start() throws ConnectFailureException, InterruptedException {
    attach(program.command("gateway", "attach", "--recover", "--json"));
  }

  private static Optional<Attached> attach(ProcessBuilder command)
      throws ConnectFailureException, InterruptedException {
    try (HostProcess attach = HermesProgram.start(command)) {
      JsonNode output =
          HermesProgram.awaitJson(attach)
              .orElseThrow(
                  () ->
                      failure(
                          "hermes gateway attach failed. "
                              + ProgramOutput.quoteEnd(attach.errors())));
      // A restart that waits for a turn gives tickets too, so that its approvals can be answered.
      return switch (output.hasNonNull("ticket") ? "ready" : output.path("state").asText()) {
        case "ready" -> Optional.of(attached(output));
        case "absent" -> Optional.empty();
        case "starting" -> throw failure("The Hermes gateway is starting.");
        case "draining" -> throw failure("The Hermes gateway is shutting down or restarting.");
        default ->
            throw failure(
                "The Hermes gateway cannot be used. "
                    + ProgramOutput.quoteEnd(List.of(output.path("message").asText())));
      };
    }
  }

  TicketChannel tickets() throws ConnectFailureException {
    return new TicketChannel(
        HermesProgram.start(program.command("gateway", "tickets", "--serve", "--json")));
  }

  private static Attached attached(JsonNode output) throws ConnectFailureException {
    JsonNode endpoint = output.path("endpoint");
    Matcher origin = ORIGIN.matcher(endpoint.path("api_origin").asText());
    int port = origin.matches() ? Integer.parseInt(origin.group(1)) : 0;
    if (port < 1 || port > 65535) {
      throw failure("The Hermes gateway named an address that is not a port on 127.0.0.1.");
    }
    return new Attached(
        port, endpoint.path("instance_id").asText(), TicketChannel.ticketIn(output));
  }
}
