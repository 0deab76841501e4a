package wakeline.health.guard;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import wakeline.health.guard.AuditEntry.Action;
import wakeline.health.guard.Standing.Restarts;
import wakeline.loop.Durations;

/** What follows from one check. Times are by the wall clock, so that they outlast the process. */
record Policy(GuardSettings settings) {
  /** Far longer than a restart of the guard or of its machine. */
  private static final Duration ABSENCE = Duration.ofHours(1);

  /**
   * The outcome.
   *
   * @param restart whether to try one now, which the caller then adds to the standing
   */
  record Step(Standing standing, List<AuditEntry> audit, boolean restart) {}

  Step after(String target, Standing remembered, Finding finding, Instant now) {
    Duration unwatched = Duration.between(remembered.at(), now).minus(settings.time(Knob.INTERVAL));
    Standing before =
        Durations.reached(unwatched, ABSENCE) ? remembered.afterAbsence() : remembered;
    return finding.kind() == Finding.Kind.OK
        ? passed(target, before, now)
        : failed(target, before, finding, now);
  }

  /** A restart has helped only if the gateway is still healthy when the cooldown is over. */
  private Step passed(String target, Standing before, Instant now) {
    Restarts restarts = cooledDown(before.restarts(), now) ? Restarts.NONE : before.restarts();
    String text = before.failures() == 1 ? "One had failed." : before.failures() + " had failed.";
    return new Step(
        new Standing(Finding.OK, now, 0, 0, false, restarts, before.runElsewhere()),
        before.ok() ? List.of() : List.of(new AuditEntry(now, target, Action.RECOVERED, 0, text)),
        false);
  }

  private Step failed(String target, Standing before, Finding finding, Instant now) {
    int failures = before.failures() + 1;
    int strikes =
        switch (finding.kind()) {
          case DOWN -> before.strikes() + 1;
          case BLIND -> before.strikes();
          case OK, STOPPED, MISCONFIGURED, IN_HAND -> 0;
        };
    String problems = String.join(" ", finding.problems());
    var audit = new ArrayList<AuditEntry>();
    audit.add(new AuditEntry(now, target, Action.CHECK_FAILED, failures, problems));

    Restarts restarts = before.restarts();
    boolean due =
        settings.restart()
            && target.equals(Standing.GATEWAY)
            && finding.kind() == Finding.Kind.DOWN
            && strikes >= settings.count(Knob.RESTART_AFTER)
            && cooledDown(restarts, now);
    boolean spent = restarts.count() >= settings.count(Knob.GIVE_UP_AFTER);
    if (due && spent && !restarts.gaveUp()) {
      restarts = new Restarts(restarts.count(), restarts.last(), true);
      String tries = restarts.count() == 1 ? "One restart" : restarts.count() + " restarts";
      String text = tries + " did not help. " + problems;
      audit.add(new AuditEntry(now, target, Action.GAVE_UP, failures, text));
    }

    boolean escalate = !before.escalated() && failures >= settings.count(Knob.ESCALATE_AFTER);
    if (escalate) {
      audit.add(new AuditEntry(now, target, Action.ESCALATED, failures, problems));
    }
    return new Step(
        new Standing(
            finding,
            now,
            failures,
            strikes,
            before.escalated() || escalate,
            restarts,
            before.runElsewhere()),
        List.copyOf(audit),
        due && !spent);
  }

  /** Either way from now: a clock that was set back by a day must not disarm the guard for one. */
  private boolean cooledDown(Restarts restarts, Instant now) {
    return restarts.last().stream()
        .map(last -> Duration.between(last, now).abs())
        .allMatch(since -> Durations.reached(since, settings.time(Knob.COOLDOWN)));
  }
}
