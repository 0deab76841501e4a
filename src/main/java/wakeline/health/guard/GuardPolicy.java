package wakeline.health.guard;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.health.guard.AuditEntry.Action;
import wakeline.health.guard.TargetChecker.GatewayCheck;
import wakeline.health.guard.TargetState.Restarts;
import wakeline.health.supervisor.Supervision;
import wakeline.loop.Durations;

/**
 * Decides what follows from one check. It is pure, and counts by the wall clock so that its times
 * outlast the process.
 */
record GuardPolicy(GuardSettings settings) {
  /** This is far longer than a restart of the guard or of its machine takes. */
  private static final Duration MAX_GAP = Duration.ofHours(1);

  /**
   * The target's next state, and what to write to the audit log.
   *
   * @param restart whether to try a restart, which the caller then counts with {@link #restarted}
   */
  record Decision(TargetState state, List<AuditEntry> audit, boolean restart) {}

  /**
   * Remembers the container or process manager that was last seen running the gateway. If that
   * gateway vanishes, the result is BLIND and not DOWN, because it may be frozen out of sight or
   * about to be relaunched.
   */
  Decision decideForGateway(TargetState before, GatewayCheck check, Instant now) {
    CheckResult result = check.result();
    Optional<String> seen = check.process().externalSupervisor().map(Supervision.External::refusal);
    boolean alive = result.kind() == CheckResult.Kind.OK || check.process().pid().isPresent();
    Optional<String> externalSupervisor = alive ? seen : before.externalSupervisor();
    if (result.kind() == CheckResult.Kind.DOWN
        && seen.isEmpty()
        && externalSupervisor.isPresent()) {
      result = result.with(CheckResult.Kind.BLIND, List.of(externalSupervisor.get()));
    }
    return decide(
        TargetState.GATEWAY, before.with(before.restarts(), externalSupervisor), result, now);
  }

  Decision decide(String target, TargetState before, CheckResult result, Instant now) {
    return result.kind() == CheckResult.Kind.OK
        ? passed(target, before, now)
        : failed(target, before, result, now);
  }

  /** Counts a restart that this guard or somebody else has tried. */
  static TargetState restarted(TargetState state, Instant at) {
    var restarts = new Restarts(state.restarts().count() + 1, Optional.of(at), false);
    return state.with(restarts, state.externalSupervisor());
  }

  /** A restart has helped only if the gateway is still healthy when the cooldown is over. */
  private Decision passed(String target, TargetState before, Instant now) {
    Restarts restarts = cooledDown(before.restarts(), now) ? Restarts.NONE : before.restarts();
    String text =
        before.failures() == 1
            ? "One check had failed."
            : before.failures() + " checks had failed.";
    return new Decision(
        new TargetState(CheckResult.OK, now, 0, 0, false, restarts, before.externalSupervisor()),
        before.ok() ? List.of() : List.of(new AuditEntry(now, target, Action.RECOVERED, 0, text)),
        false);
  }

  private Decision failed(String target, TargetState before, CheckResult result, Instant now) {
    // During a long gap, one outage may have ended and another begun. Old strikes must not then
    // hasten a restart, and an old alarm must not silence a new one.
    Duration gap = Duration.between(before.at(), now).minus(settings.time(GuardParameter.INTERVAL));
    boolean sameOutage = !Durations.reached(gap, MAX_GAP);
    int oldStrikes = sameOutage ? before.strikes() : 0;
    boolean escalated = sameOutage && before.escalated();

    int failures = before.failures() + 1;
    int strikes =
        switch (result.kind()) {
          case DOWN -> oldStrikes + 1;
          case BLIND -> oldStrikes;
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

    boolean escalate = !escalated && failures >= settings.count(GuardParameter.ESCALATE_AFTER);
    if (escalate) {
      audit.add(new AuditEntry(now, target, Action.ESCALATED, failures, problems));
    }
    return new Decision(
        new TargetState(
            result,
            now,
            failures,
            strikes,
            escalated || escalate,
            restarts,
            before.externalSupervisor()),
        List.copyOf(audit),
        due && !spent);
  }

  /**
   * The distance counts in both directions, so that a clock that is set back cannot disarm the
   * guard.
   */
  private boolean cooledDown(Restarts restarts, Instant now) {
    return restarts.last().stream()
        .map(last -> Duration.between(last, now).abs())
        .allMatch(since -> Durations.reached(since, settings.time(GuardParameter.COOLDOWN)));
  }
}
