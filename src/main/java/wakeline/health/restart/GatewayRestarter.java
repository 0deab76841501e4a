package wakeline.health.restart;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import wakeline.health.ProcessInfo;
import wakeline.health.supervisor.RestartRefusedException;
import wakeline.health.supervisor.ServiceRestarter;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.External;
import wakeline.health.supervisor.Supervision.SystemService;
import wakeline.host.GatewayHome;
import wakeline.io.Errors;
import wakeline.loop.Clock;

/**
 * Restarts a gateway in the way that fits what runs it: through its service, the product's program
 * or its server. Once one of them has been asked, no other is tried, because that could restart the
 * gateway twice. With only a URL, the server is asked. If the home can be reached but it is unknown
 * what runs the gateway, nothing is asked. Every call blocks.
 *
 * @param homeFinder empty if only a URL leads to the gateway
 * @param claimsByUrl where restarts are claimed if there is no home
 */
public record GatewayRestarter(
    Optional<GatewayHome.Finder> homeFinder,
    RestartSupport support,
    RestartClaims.Finder claimsByUrl,
    Clock clock)
    implements Restarter {
  public static final Supervision NOT_VISIBLE =
      new Supervision.Unknown(
          "By URL, Wakeline cannot see what runs the gateway service. Add an SSH address to this connection.");

  /** Creates a restarter for a home that is known already, and so needs no claims by URL. */
  public GatewayRestarter(GatewayHome home, RestartSupport support, Clock clock) {
    this(Optional.of(() -> home), support, () -> RestartClaims.in(home, clock), clock);
  }

  /** Returns the home of the gateway that serves the selected profile at the moment. */
  public Optional<GatewayHome> gatewayHome() throws IOException {
    return homeFinder.isPresent()
        ? Optional.of(support.gatewayHome(homeFinder.get().find()))
        : Optional.empty();
  }

  public Supervision supervision() {
    try {
      return gatewayHome().map(support::supervision).orElse(NOT_VISIBLE);
    } catch (IOException e) {
      return new Supervision.Unknown(Errors.message(e));
    }
  }

  public RestartClaims claims(Optional<GatewayHome> home) throws IOException {
    return home.isPresent() ? RestartClaims.in(home.get(), clock) : claimsByUrl.find();
  }

  /**
   * Restarts for the user, and then claims the restart so that every guard starts its cooldown. Two
   * restarts within seconds can leave a gateway down. A claim that fails never stops the user.
   */
  @Override
  public RestartResult restart(ProcessInfo process) {
    Optional<GatewayHome> home = reachableHome();
    RestartResult result =
        restartAsSupervised(home, home.map(support::supervision).orElse(NOT_VISIBLE), process);
    if (!(result instanceof RestartResult.Refused)) {
      TimeLimit.callOrElse(
          () -> claims(home).claimUnlessRecent(Duration.ZERO), _ -> Optional.empty());
    }
    return result;
  }

  /**
   * Uses the supervision that the caller found, so that a service stopped since then stays stopped.
   */
  public RestartResult restartAsSupervised(
      Optional<GatewayHome> home, Supervision supervision, ProcessInfo process) {
    if (home.isEmpty()) {
      return support.restartByServer(process);
    }
    return switch (supervision) {
      case SystemService service when service.pid().isPresent() -> byService(home.get(), service);
      // The server's path refuses the next two cases, with the supervisor's advice.
      case External other when other.restartBy() == External.RestartBy.NONE ->
          support.restartByServer(process.withExternalSupervisor(other));
      case Supervision _ when process.externalSupervisor().isPresent() ->
          support.restartByServer(process);
      case SystemService service when !process.runsBeside(service) ->
          byService(home.get(), service);
      case External other when other.restartBy() == External.RestartBy.SERVER ->
          support.restartByServer(process.withExternalSupervisor(other));
      case Supervision.Unknown(String reason) ->
          new RestartResult.Refused(
              "Wakeline cannot tell what runs this gateway service. %s Restart it on its machine, in the way that it was started."
                  .formatted(reason));
      case SystemService _, External _, Supervision.None _ ->
          support
              .restartByProgram(home.get(), supervision)
              .orElseGet(() -> support.restartByServer(process));
    };
  }

  @Override
  public Optional<Duration> sinceLastRestart() throws IOException {
    return RestartClaims.newestAge(claims(gatewayHome()).ages());
  }

  private Optional<GatewayHome> reachableHome() {
    try {
      return gatewayHome();
    } catch (IOException unreachable) {
      return Optional.empty();
    }
  }

  private static RestartResult byService(GatewayHome home, SystemService managed) {
    try {
      ServiceRestarter.restart(home.host(), managed);
      return new RestartResult.Accepted(
          "Wakeline asked %s to restart %s."
              .formatted(managed.service().kind().managerName(), managed.service().name()));
    } catch (RestartRefusedException e) {
      return new RestartResult.Refused(e.getMessage());
    } catch (IOException e) {
      return new RestartResult.MayHaveArrived(Errors.message(e));
    }
  }
}
