package wakeline.hermes.restart;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import wakeline.health.ProcessInfo;
import wakeline.health.restart.RestartResult;
import wakeline.health.restart.RestartSupport;
import wakeline.health.supervisor.Supervision;
import wakeline.hermes.discovery.LocalInstall;
import wakeline.hermes.home.ServingHome;
import wakeline.hermes.home.SupervisorFinder;
import wakeline.hermes.rest.HermesRest;
import wakeline.host.GatewayHome;

/**
 * Restarts a Hermes gateway by its program or through its server.
 *
 * @param rest empty for a home that is reached through its files alone; getting it may block
 */
public record HermesRestartSupport(Optional<Supplier<HermesRest>> rest) implements RestartSupport {

  @Override
  public GatewayHome gatewayHome(GatewayHome selected) throws IOException {
    return ServingHome.find(selected).home();
  }

  @Override
  public Supervision supervision(GatewayHome home) {
    return SupervisorFinder.find(home);
  }

  @Override
  public Optional<RestartResult> restartByProgram(GatewayHome home, Supervision found) {
    return ProgramRestart.restart(home, found);
  }

  @Override
  public RestartResult restartByServer(ProcessInfo process) {
    if (rest.isPresent()) {
      return RestRestart.begin(rest.get().get(), process);
    }
    return new RestartResult.Refused(
        process
            .externalSupervisor()
            .map(Supervision.External::refusal)
            .orElse(
                "The hermes program was not found. Set %s to its full path."
                    .formatted(LocalInstall.PROGRAM)));
  }

  /** {@code hermes gateway} has no port in older releases, and records none in its files. */
  @Override
  public OptionalInt port(GatewayHome home) {
    return OptionalInt.empty();
  }
}
