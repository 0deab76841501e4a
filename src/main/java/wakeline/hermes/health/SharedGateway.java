package wakeline.hermes.health;

import java.util.List;
import wakeline.health.Evidence;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.hermes.home.ServingGateway;

/** What a report has to add when it is on the gateway of another profile's home. */
final class SharedGateway {
  private SharedGateway() {}

  static Report explain(Report report, ServingGateway gateway, Advice advice) {
    if (!gateway.isShared()) {
      return report;
    }
    Row own = report.row(Part.GATEWAY_LOOP);
    var whose =
        List.of(
            new Evidence(
                "profile",
                "This is the gateway of the profile “%s”, in %s."
                    .formatted(gateway.owner(), gateway.folder())));
    Report explained =
        report.and(List.of(new Row(own.part(), own.verdict(), own.summary(), whose, own.advice())));
    if (gateway.served() || own.verdict() != Verdict.RUNNING) {
      return explained;
    }
    return explained.and(
        List.of(
            new Row(
                Part.SCHEDULER,
                Verdict.STOPPED,
                "The gateway does not serve the profile “%s”, so none of its jobs or platforms runs."
                    .formatted(gateway.profile()),
                List.of(),
                "A gateway takes on a new profile when it restarts, unless the profile is parked or standalone. "
                    + advice.restart())));
  }
}
