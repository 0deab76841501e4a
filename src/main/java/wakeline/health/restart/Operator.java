package wakeline.health.restart;

import java.io.IOException;
import java.util.Optional;
import wakeline.health.Life;
import wakeline.health.supervisor.RestartRefusedException;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.Managed;
import wakeline.health.supervisor.Supervisor;
import wakeline.host.Site;

/**
 * Restarts by the supervisor, or else by the product's program, or else by its route. A way that
 * was asked has the last word, whatever it says: trying the next could restart the gateway twice.
 *
 * @param site empty if only a URL leads to the gateway
 */
public record Operator(Optional<Site.Finder> site, Controls controls) implements Restarter {

  /** Blocks. */
  public Supervision supervision() {
    if (site.isEmpty()) {
      return new Supervision.CannotTell(
          "A URL does not show the gateway's supervisor. Add an SSH address to this connection.");
    }
    try {
      return new Supervisor(site.get().find(), controls.names()).look();
    } catch (IOException e) {
      return new Supervision.CannotTell(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public Answer ask(Life life, boolean interrupt) {
    return reachableSite()
        .map(found -> ask(found, new Supervisor(found, controls.names()).look(), life, interrupt))
        .orElseGet(() -> controls.restartByRoute(interrupt));
  }

  /** For a caller that has just read the supervisor, and has decided by what it said. */
  public Answer ask(Site found, Supervision supervision, Life life, boolean interrupt) {
    return onSite(found, supervision, life).orElseGet(() -> controls.restartByRoute(interrupt));
  }

  private Optional<Site> reachableSite() {
    try {
      return site.isPresent() ? Optional.of(site.get().find()) : Optional.empty();
    } catch (IOException unreachable) {
      return Optional.empty();
    }
  }

  private Optional<Answer> onSite(Site found, Supervision supervision, Life life) {
    if (!(supervision instanceof Managed managed) || runsBeside(managed, life)) {
      return controls.restartByProgram(found, supervision);
    }
    try {
      new Supervisor(found, controls.names()).restart(managed);
      return Optional.of(
          new Answer.Taken(
              "Asked %s to restart %s."
                  .formatted(managed.service().kind().product(), managed.service().name())));
    } catch (RestartRefusedException e) {
      return Optional.of(new Answer.Refused(String.valueOf(e.getMessage())));
    } catch (IOException e) {
      return Optional.of(new Answer.Lost(String.valueOf(e.getMessage())));
    }
  }

  /** Whether a service runs this gateway, and so knows what it was asked to do. */
  public static boolean isInCharge(Supervision supervision, Life life) {
    return supervision instanceof Managed service && !runsBeside(service, life);
  }

  /** A gateway that was started by hand would stay, and turn the service's away as a second one. */
  public static boolean runsBeside(Managed service, Life life) {
    return service.pid().isEmpty() && life.pid().isPresent();
  }
}
