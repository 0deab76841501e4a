package wakeline.hermes.health;

import java.util.List;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.hermes.home.ServingGateway;

/** What a report has to add when it is on the gateway of another profile's home. */
final class SharedGatewayNotice {
  private SharedGatewayNotice() {}

  static HealthReport explain(HealthReport report, ServingGateway gateway, RestartAdvice advice) {
    if (!gateway.isShared()) {
      return report;
    }
    ComponentStatus own = report.status(Component.GATEWAY_LOOP);
    var whose =
        List.of(
            new Evidence(
                "profile",
                "This is the gateway of the profile “%s”, in %s."
                    .formatted(gateway.owner(), gateway.folder())));
    HealthReport explained =
        report.and(
            List.of(
                new ComponentStatus(
                    own.component(), own.level(), own.summary(), whose, own.advice())));
    if (gateway.served() || own.level() != HealthLevel.RUNNING) {
      return explained;
    }
    return explained.and(
        List.of(
            new ComponentStatus(
                Component.SCHEDULER,
                HealthLevel.STOPPED,
                "The gateway does not serve the profile “%s”, so none of its jobs or platforms runs."
                    .formatted(gateway.profile()),
                List.of(),
                "A gateway takes on a new profile when it restarts, unless the profile is parked or standalone. "
                    + advice.restart())));
  }
}
