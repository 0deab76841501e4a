package wakeline.hermes.discovery;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.host.HostProcess;
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;

/**
 * Runs the gateway commands of a Hermes that has them. Only {@link #start} starts a gateway.
 *
 * @param socketTickets whether {@code tickets --serve} also has tickets for the WebSocket
 */
record GatewayCommands(HermesProgram program, boolean socketTickets) {
  private static final int PROTOCOL = 1;
  private static final int SSH_FAILED = 255;
  private static final Pattern ORIGIN = Pattern.compile("http://127\\.0\\.0\\.1:(\\d{1,5})/?");

  /** Identifies one gateway process, and holds a ticket for one socket to it. */
  record Attached(int port, String instance, String ticket) {
    @Override
    public String toString() {
      return "Attached[port=" + port + "]";
    }
  }

  private record Probe(int protocol, List<String> purposes) {}

  /** Returns nothing for an older Hermes, which prints its usage to stderr and starts nothing. */
  static Optional<GatewayCommands> probe(HermesProgram program)
      throws ConnectFailureException, InterruptedException {
    try (HostProcess process =
        HermesProgram.start(program.command("gateway", "tickets", "--probe", "--json"))) {
      Optional<Probe> probe =
          HermesProgram.awaitJson(process).map(it -> Json.read(it, Probe.class));
      if (probe.isEmpty() && process.exitStatus() == SSH_FAILED) {
        throw new ConnectFailureException(
            "The hermes command was cut off. " + ProgramOutput.quoteEnd(process.errors()));
      }
      if (probe.isPresent() && probe.get().protocol() != PROTOCOL) {
        throw new ConnectFailureException(
            "This Hermes hands out tickets in a way that Wakeline does not know yet.");
      }
      return probe.map(it -> new GatewayCommands(program, it.purposes().contains("interactive")));
    }
  }

  /** Returns the running gateway, or nothing if there is none. Throws for any other state. */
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
      JsonNode output = HermesProgram.requireJson(attach, "attach");
      // A restart that waits for a turn gives tickets too, so that its approvals can be answered.
      return switch (output.hasNonNull("ticket") ? "ready" : output.path("state").asText()) {
        case "ready" -> Optional.of(attached(output));
        case "absent" -> Optional.empty();
        case "starting" -> throw new ConnectFailureException("The gateway service is starting.");
        case "draining" ->
            throw new ConnectFailureException(
                "The gateway service is shutting down or restarting.");
        default ->
            throw new ConnectFailureException(
                "The gateway service cannot be used. "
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
      throw new ConnectFailureException(
          "The gateway service named an address that is not a port on 127.0.0.1.");
    }
    return new Attached(
        port, endpoint.path("instance_id").asText(), TicketChannel.ticketIn(output));
  }
}
