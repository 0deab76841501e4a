package wakeline.hermes.discovery;

import static wakeline.hermes.discovery.BackendLocator.failure;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.home.ServingHome;
import wakeline.host.GatewayHome;
import wakeline.host.HostProcess;
import wakeline.io.Errors;
import wakeline.net.ConnectFailureException;

/**
 * Finds a running {@code hermes gateway} that serves clients itself. It starts one only in place of
 * a gateway that exited for lack of clients. Any other start could undo a deliberate stop, or
 * overwrite the evidence of a crash.
 */
final class GatewayFinder {
  private static final int PROTOCOL = 1;
  private static final int SSH_FAILED = 255;

  private final GatewayHome.Finder homeFinder;

  /** Set once a gateway has been used. From then on its absence is an outage, not a choice. */
  private volatile @Nullable GatewayCommands used;

  GatewayFinder(GatewayHome.Finder homeFinder) {
    this.homeFinder = homeFinder;
  }

  /** Whether a gateway is ready. It throws if one is there and is not. */
  static boolean isRunning(HermesProgram program)
      throws ConnectFailureException, InterruptedException {
    Optional<GatewayCommands> commands = probe(program);
    return commands.isPresent() && commands.get().attach().isPresent();
  }

  /** The gateway for the first time, or nothing if there is none or this Hermes is too old. */
  Optional<Backend> find(HermesProgram program)
      throws ConnectFailureException, InterruptedException {
    Optional<GatewayCommands> commands = probe(program);
    if (commands.isEmpty()) {
      return Optional.empty();
    }
    Optional<Backend> gateway = open(commands.get());
    if (gateway.isPresent()) {
      used = commands.get();
    }
    return gateway;
  }

  /** The gateway once more, or nothing if none was ever used. */
  Optional<Backend> findAgain() throws ConnectFailureException, InterruptedException {
    GatewayCommands commands = used;
    if (commands == null) {
      return Optional.empty();
    }
    return Optional.of(open(commands).orElseThrow(GatewayCommands::stopped));
  }

  private Optional<Backend> open(GatewayCommands commands)
      throws ConnectFailureException, InterruptedException {
    Optional<Backend> running = TicketedGateway.open(commands);
    if (running.isPresent() || !exitedWhenIdle()) {
      return running;
    }
    commands.start();
    return TicketedGateway.open(commands);
  }

  /** The commands say only that no gateway runs. Why the last one ended is in its home. */
  private boolean exitedWhenIdle() throws ConnectFailureException, InterruptedException {
    try {
      return ServingHome.exitedWhenIdle(homeFinder.find());
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw failure(Errors.message(e));
    }
  }

  /** A Hermes that lacks the command prints its usage to stderr, and starts nothing. */
  private static Optional<GatewayCommands> probe(HermesProgram program)
      throws ConnectFailureException, InterruptedException {
    try (HostProcess probe =
        HermesProgram.start(program.command("gateway", "tickets", "--probe", "--json"))) {
      Optional<JsonNode> output = HermesProgram.awaitJson(probe);
      if (output.isEmpty()) {
        if (probe.exitStatus() == SSH_FAILED) {
          throw failure(
              "The hermes command was cut off. " + ProgramOutput.quoteEnd(probe.errors()));
        }
        return Optional.empty();
      }
      if (output.get().path("protocol").asInt() != PROTOCOL) {
        throw failure("This Hermes hands out tickets in a way that Wakeline does not know yet.");
      }
      boolean socketTickets =
          output
              .get()
              .path("purposes")
              .valueStream()
              .anyMatch(p -> "interactive".equals(p.asText()));
      return Optional.of(new GatewayCommands(program, socketTickets));
    }
  }
}
