package wakeline.hermes.discovery;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.home.ServingHome;
import wakeline.host.GatewayHome;
import wakeline.io.Errors;
import wakeline.net.ConnectFailureException;

/**
 * Finds a running {@code hermes gateway} that serves clients itself. It starts one only in place of
 * a gateway that exited for lack of clients. Any other start could undo a deliberate stop, or
 * overwrite the evidence of a crash.
 */
final class GatewayFinder {

  private static final String STOPPED =
      "The gateway service is not running. Start it with: hermes gateway start";

  private final GatewayHome.Finder homeFinder;

  /** Once a gateway has been used, its absence is an outage and no other server replaces it. */
  private volatile @Nullable GatewayCommands used;

  GatewayFinder(GatewayHome.Finder homeFinder) {
    this.homeFinder = homeFinder;
  }

  /** Returns whether a gateway is ready. Throws if one is running but not ready. */
  static boolean isRunning(HermesProgram program)
      throws ConnectFailureException, InterruptedException {
    Optional<GatewayCommands> commands = GatewayCommands.probe(program);
    return commands.isPresent() && commands.get().attach().isPresent();
  }

  /** Makes the first search. Returns nothing if no gateway runs or this Hermes is too old. */
  Optional<Backend> find(HermesProgram program)
      throws ConnectFailureException, InterruptedException {
    Optional<GatewayCommands> commands = GatewayCommands.probe(program);
    if (commands.isEmpty()) {
      return Optional.empty();
    }
    Optional<Backend> gateway = open(commands.get());
    if (gateway.isPresent()) {
      used = commands.get();
    }
    return gateway;
  }

  /** Repeats the search. Returns nothing if no gateway was ever used. */
  Optional<Backend> findAgain() throws ConnectFailureException, InterruptedException {
    GatewayCommands commands = used;
    if (commands == null) {
      return Optional.empty();
    }
    return Optional.of(open(commands).orElseThrow(() -> new ConnectFailureException(STOPPED)));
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

  /** Reads the home, because the commands report only that no gateway runs and not why. */
  private boolean exitedWhenIdle() throws ConnectFailureException, InterruptedException {
    try {
      return ServingHome.exitedWhenIdle(homeFinder.find());
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw new ConnectFailureException(Errors.message(e));
    }
  }
}
