package wakeline.health.restart;

import java.io.IOException;
import java.util.Optional;
import wakeline.health.Life;
import wakeline.health.supervisor.RestartRefusedException;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.Managed;
import wakeline.health.supervisor.Supervision.Other;
import wakeline.health.supervisor.Supervisor;
import wakeline.host.Site;

/**
 * Restarts by the supervisor, or else by the product's program, or else by its route. A way that
 * was asked has the last word, whatever it says: trying the next could restart the gateway twice.
 * Where it is not known what runs the gateway, nothing is asked.
 *
 * @param site empty if only a URL leads to the gateway
 */
public record Operator(Optional<Site.Finder> site, Controls controls) implements Restarter {

  /** The home of the gateway that serves the site just now. Blocks. */
  public Optional<Site> gatewayHome() throws IOException {
    return site.isPresent()
        ? Optional.of(controls.gatewayHome(site.get().find()))
        : Optional.empty();
  }

  /** Blocks. */
  public Supervision supervision() {
    if (site.isEmpty()) {
      return new Supervision.CannotTell(
          "A URL does not show the gateway's supervisor. Add an SSH address to this connection.");
    }
    try {
      return controls.supervision(gatewayHome().orElseThrow());
    } catch (IOException e) {
      return new Supervision.CannotTell(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public Answer ask(Life life) {
    return reachableSite()
        .map(found -> ask(found, controls.supervision(found), life))
        .orElseGet(() -> controls.restartByRoute(life));
  }

  /** For a caller that has just read the supervisor, and has decided by what it said. */
  public Answer ask(Site found, Supervision supervision, Life life) {
    if (supervision instanceof Managed service && service.pid().isPresent()) {
      return byService(found, service);
    }
    if (supervision instanceof Other other && other.reach() == Other.Reach.NONE) {
      return controls.restartByRoute(life.runElsewhere(other));
    }
    if (life.runElsewhere().isPresent()) {
      return controls.restartByRoute(life);
    }
    return switch (supervision) {
      case Managed service when !runsBeside(service, life) -> byService(found, service);
      case Other other when other.reach() == Other.Reach.SERVER ->
          controls.restartByRoute(life.runElsewhere(other));
      case Supervision.CannotTell(String why) ->
          new Answer.Refused(
              "Wakeline cannot tell what runs this gateway. %s Restart it on its machine, in the way that it was started."
                  .formatted(why));
      case Managed _, Other _, Supervision.None _ ->
          controls
              .restartByProgram(found, supervision)
              .orElseGet(() -> controls.restartByRoute(life));
    };
  }

  private Optional<Site> reachableSite() {
    try {
      return gatewayHome();
    } catch (IOException unreachable) {
      return Optional.empty();
    }
  }

  private Answer byService(Site found, Managed managed) {
    try {
      new Supervisor(found, controls.names()).restart(managed);
      return new Answer.Taken(
          "Asked %s to restart %s."
              .formatted(managed.service().kind().product(), managed.service().name()));
    } catch (RestartRefusedException e) {
      return new Answer.Refused(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      return new Answer.Lost(String.valueOf(e.getMessage()));
    }
  }

  /** A gateway that was started by hand would stay, and turn the service's away as a second one. */
  public static boolean runsBeside(Managed service, Life life) {
    return service.pid().isEmpty() && life.pid().isPresent();
  }
}
