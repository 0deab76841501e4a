package wakeline.health.guard;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import wakeline.health.guard.AuditEntry.Action;
import wakeline.health.guard.TargetState.Restarts;
import wakeline.loop.Durations;

/** What follows from one check. Times are by the wall clock, so that they outlast the process. */
record GuardPolicy(GuardSettings settings) {
  /** Far longer than a restart of the guard or of its machine. */
  private static final Duration MAX_GAP = Duration.ofHours(1);

  /**
   * The outcome.
   *
   * @param restart whether to try one now, which the caller then adds to the standing
   */
  record Decision(TargetState state, List<AuditEntry> audit, boolean restart) {}

  Decision decide(String target, TargetState remembered, CheckResult result, Instant now) {
    Duration unwatched =
        Duration.between(remembered.at(), now).minus(settings.time(GuardParameter.INTERVAL));
    TargetState before =
        Durations.reached(unwatched, MAX_GAP) ? remembered.afterLongGap() : remembered;
    return result.kind() == CheckResult.Kind.OK
        ? passed(target, before, now)
        : failed(target, before, result, now);
  }

  /** A restart has helped only if the gateway is still healthy when the cooldown is over. */
  private Decision passed(String target, TargetState before, Instant now) {
    Restarts restarts = cooledDown(before.restarts(), now) ? Restarts.NONE : before.restarts();
    String text = before.failures() == 1 ? "One had failed." : before.failures() + " had failed.";
    return new Decision(
        new TargetState(CheckResult.OK, now, 0, 0, false, restarts, before.runElsewhere()),
        before.ok() ? List.of() : List.of(new AuditEntry(now, target, Action.RECOVERED, 0, text)),
        false);
  }

  private Decision failed(String target, TargetState before, CheckResult result, Instant now) {
    int failures = before.failures() + 1;
    int strikes =
        switch (result.kind()) {
          case DOWN -> before.strikes() + 1;
          case BLIND -> before.strikes();
          case OK, STOPPED, MISCONFIGURED, IN_HAND -> 0;
        };
    String problems = String.join(" ", result.problems());
    var audit = new ArrayList<AuditEntry>();
    audit.add(new AuditEntry(now, target, Action.CHECK_FAILED, failures, problems));

    Restarts restarts = before.restarts();
    boolean due =
        settings.restart()
            && target.equals(TargetState.GATEWAY)
            && result.kind() == CheckResult.Kind.DOWN
            && strikes >= settings.count(GuardParameter.RESTART_AFTER)
            && cooledDown(restarts, now);
    boolean spent = restarts.count() >= settings.count(GuardParameter.GIVE_UP_AFTER);
    if (due && spent && !restarts.gaveUp()) {
      restarts = new Restarts(restarts.count(), restarts.last(), true);
      String tries = restarts.count() == 1 ? "One restart" : restarts.count() + " restarts";
      String text = tries + " did not help. " + problems;
      audit.add(new AuditEntry(now, target, Action.GAVE_UP, failures, text));
    }

    boolean escalate =
        !before.escalated() && failures >= settings.count(GuardParameter.ESCALATE_AFTER);
    if (escalate) {
      audit.add(new AuditEntry(now, target, Action.ESCALATED, failures, problems));
    }
    return new Decision(
        new TargetState(
            result,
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
        .allMatch(since -> Durations.reached(since, settings.time(GuardParameter.COOLDOWN)));
  }
}
