package wakeline.health.restart;

import java.io.IOException;
import java.util.Optional;
import wakeline.health.ProcessInfo;
import wakeline.health.supervisor.RestartRefusedException;
import wakeline.health.supervisor.ServiceManager;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.Managed;
import wakeline.health.supervisor.Supervision.Other;
import wakeline.host.GatewayHome;
import wakeline.io.Errors;

/**
 * Restarts by the supervisor, or else by the product's program, or else by its route. A way that
 * was asked has the last word, whatever it says: trying the next could restart the gateway twice.
 * Where it is not known what runs the gateway, nothing is asked.
 *
 * @param homeFinder empty if only a URL leads to the gateway
 */
public record GatewayRestarter(Optional<GatewayHome.Finder> homeFinder, RestartSupport support)
    implements Restarter {

  /** The home of the gateway that serves the site just now. Blocks. */
  public Optional<GatewayHome> gatewayHome() throws IOException {
    return homeFinder.isPresent()
        ? Optional.of(support.gatewayHome(homeFinder.get().find()))
        : Optional.empty();
  }

  /** Blocks. */
  public Supervision supervision() {
    if (homeFinder.isEmpty()) {
      return new Supervision.Unknown(
          "A URL does not show the gateway's supervisor. Add an SSH address to this connection.");
    }
    try {
      return support.supervision(gatewayHome().orElseThrow());
    } catch (IOException e) {
      return new Supervision.Unknown(Errors.message(e));
    }
  }

  @Override
  public RestartResult restart(ProcessInfo process) {
    return reachableHome()
        .map(found -> restart(found, support.supervision(found), process))
        .orElseGet(() -> support.restartByServer(process));
  }

  /** For a caller that has just read the supervisor, and has decided by what it said. */
  public RestartResult restart(GatewayHome found, Supervision supervision, ProcessInfo process) {
    if (supervision instanceof Managed service && service.pid().isPresent()) {
      return byService(found, service);
    }
    if (supervision instanceof Other other && other.restartBy() == Other.RestartBy.NONE) {
      return support.restartByServer(process.runElsewhere(other));
    }
    if (process.runElsewhere().isPresent()) {
      return support.restartByServer(process);
    }
    return switch (supervision) {
      case Managed service when !runsBeside(service, process) -> byService(found, service);
      case Other other when other.restartBy() == Other.RestartBy.SERVER ->
          support.restartByServer(process.runElsewhere(other));
      case Supervision.Unknown(String reason) ->
          new RestartResult.Refused(
              "Wakeline cannot tell what runs this gateway. %s Restart it on its machine, in the way that it was started."
                  .formatted(reason));
      case Managed _, Other _, Supervision.None _ ->
          support
              .restartByProgram(found, supervision)
              .orElseGet(() -> support.restartByServer(process));
    };
  }

  private Optional<GatewayHome> reachableHome() {
    try {
      return gatewayHome();
    } catch (IOException unreachable) {
      return Optional.empty();
    }
  }

  private RestartResult byService(GatewayHome found, Managed managed) {
    try {
      new ServiceManager(found, support.serviceNames()).restart(managed);
      return new RestartResult.Accepted(
          "Asked %s to restart %s."
              .formatted(managed.service().kind().product(), managed.service().name()));
    } catch (RestartRefusedException e) {
      return new RestartResult.Refused(Errors.message(e));
    } catch (IOException e) {
      return new RestartResult.Lost(Errors.message(e));
    }
  }

  /** A gateway that was started by hand would stay, and turn the service's away as a second one. */
  public static boolean runsBeside(Managed service, ProcessInfo process) {
    return service.pid().isEmpty() && process.pid().isPresent();
  }
}
