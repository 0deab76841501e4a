package wakeline.kurahi.health;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import wakeline.health.ProcessInfo;
import wakeline.health.restart.RestartResult;
import wakeline.health.restart.RestartSupport;
import wakeline.health.supervisor.ServiceManager;
import wakeline.health.supervisor.ServiceNames;
import wakeline.health.supervisor.Supervision;
import wakeline.host.CommandResult;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.io.Errors;
import wakeline.io.UntrustedText;

/**
 * Restarts a Kurahi through its service, and in no other way.
 *
 * @param identity empty for the default one
 */
public record KurahiRestartSupport(String identity) implements RestartSupport {
  /**
   * These are the names of {@code kurahi service install}, and of the older {@code kurahi gateway
   * install}.
   */
  static final ServiceNames NAMES =
      new ServiceNames(
          List.of("kolo"), List.of("com.kodasoken.kolo.", "ai.kolo."), "KOLO_HOME", ".kolo");

  private static final Duration TIMEOUT = Duration.ofSeconds(45);
  private static final int NO_SUCH_PROGRAM = 127;

  @Override
  public Supervision supervision(GatewayHome home) {
    return new ServiceManager(home, NAMES).find();
  }

  /**
   * The program picks a service by its identity alone. Where this home is known to have none, it
   * could only restart another home's. Windows's tasks are not read, so there it is asked for the
   * identity's own home.
   */
  @Override
  public Optional<RestartResult> restartByProgram(GatewayHome home, Supervision found) {
    if (!(home.host() instanceof LocalHost here && here.isWindows())) {
      return Optional.of(
          new RestartResult.Refused(
              "No service runs this Kurahi. “kurahi service install” on its machine sets one up."));
    }
    return here.program("kurahi")
        .filter(_ -> isIdentitysHome(here, home))
        .flatMap(it -> restartService(home, it.toString()));
  }

  @Override
  public RestartResult restartByServer(ProcessInfo process) {
    String noHome =
        "Kurahi can be restarted only on its own machine, by its service. Add an SSH address to this connection.";
    return new RestartResult.Refused(
        process.externalSupervisor().map(Supervision.External::refusal).orElse(noHome));
  }

  @Override
  public OptionalInt port(GatewayHome home) {
    try {
      return KurahiHome.leasedPort(home).map(OptionalInt::of).orElse(OptionalInt.empty());
    } catch (IOException reportedByHealth) {
      return OptionalInt.empty();
    }
  }

  private boolean isIdentitysHome(LocalHost here, GatewayHome home) {
    try {
      return KurahiHome.local(here, identity).directory().equals(home.directory());
    } catch (IOException noHome) {
      return false;
    }
  }

  private Optional<RestartResult> restartService(GatewayHome home, String program) {
    var command = new ArrayList<>(List.of(program, "service", "restart"));
    if (!identity.isEmpty()) {
      command.addAll(List.of("--id", identity));
    }
    try {
      CommandResult result = home.host().run(command, new byte[0], TIMEOUT);
      return switch (result.status()) {
        case 0 -> Optional.of(new RestartResult.Accepted("Wakeline ran “kurahi service restart”."));
        case NO_SUCH_PROGRAM -> Optional.empty();
        default ->
            Optional.of(
                new RestartResult.Refused(
                    UntrustedText.oneLine("“kurahi service restart” failed. " + result.errors())));
      };
    } catch (IOException e) {
      return Optional.of(new RestartResult.MayHaveArrived(Errors.message(e)));
    }
  }
}
