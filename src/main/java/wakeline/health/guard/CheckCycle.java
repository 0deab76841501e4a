package wakeline.health.guard;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import wakeline.health.ProcessInfo;
import wakeline.health.guard.AuditEntry.Action;
import wakeline.health.guard.TargetChecker.GatewayCheck;
import wakeline.health.restart.GatewayRestarter;
import wakeline.health.restart.RestartResult;
import wakeline.health.restart.TimeLimit;
import wakeline.io.Errors;
import wakeline.loop.Clock;
import wakeline.loop.Durations;

/** Checks every target once, decides, restarts if need be and writes the files. It blocks. */
final class CheckCycle {
  private final TargetChecker checker;
  private final GatewayRestarter restarter;
  private final GuardSettings settings;
  private final GuardFolder folder;
  private final Clock clock;
  private final Map<String, TargetState> states = new LinkedHashMap<>();
  private final List<AuditEntry> audit = new ArrayList<>();
  private int written;
  private String error = "";

  CheckCycle(
      TargetChecker checker,
      GatewayRestarter restarter,
      GuardSettings settings,
      GuardFolder folder,
      Clock clock) {
    this.checker = checker;
    this.restarter = restarter;
    this.settings = settings;
    this.folder = folder;
    this.clock = clock;
  }

  /**
   * Returns the new states and the new audit entries. If the cycle is not wanted any more once the
   * checks have ended, it does nothing and returns nothing.
   */
  Optional<GuardFolder.Contents> run(Map<String, TargetState> before, BooleanSupplier wanted) {
    var extras = new LinkedHashMap<String, CheckResult>();
    for (ExtraTarget extra : settings.targets()) {
      extras.put(
          extra.name(),
          TimeLimit.callOrElse(() -> checker.checkExtra(extra, settings), CheckResult::blind));
    }
    // The gateway comes last, so that a slow target cannot make its evidence old before a restart.
    GatewayCheck gateway =
        TimeLimit.callOrElse(
            () -> checker.checkGateway(settings),
            reason -> new GatewayCheck(CheckResult.blind(reason), ProcessInfo.UNKNOWN));
    if (!wanted.getAsBoolean()) {
      return Optional.empty();
    }

    var policy = new GuardPolicy(settings);
    Instant now = clock.wall();
    GuardPolicy.Decision decision =
        policy.decideForGateway(
            before.getOrDefault(TargetState.GATEWAY, TargetState.NEW), gateway, now);
    apply(TargetState.GATEWAY, decision);
    extras.forEach(
        (name, result) ->
            apply(
                name,
                policy.decide(name, before.getOrDefault(name, TargetState.NEW), result, now)));
    if (decision.restart() && claim(gateway, decision.state())) {
      restart(gateway);
    }
    write();
    return Optional.of(new GuardFolder.Contents(states, audit, error));
  }

  private void apply(String target, GuardPolicy.Decision decision) {
    states.put(target, decision.state());
    audit.addAll(decision.audit());
  }

  /**
   * Returns whether this guard may restart. The attempt counts either way, so that a restart that
   * can never work ends in giving up.
   */
  private boolean claim(GatewayCheck check, TargetState state) {
    record Claim(Optional<Duration> takenAgo, Optional<String> failure) {}
    Duration cooldown = settings.time(GuardParameter.COOLDOWN);
    Claim claim =
        TimeLimit.callOrElse(
            () ->
                new Claim(
                    restarter.claims(check.home()).claimUnlessRecent(cooldown), Optional.empty()),
            reason -> new Claim(Optional.empty(), Optional.of(reason)));
    Instant at = clock.wall().minus(claim.takenAgo().orElse(Duration.ZERO));
    states.put(TargetState.GATEWAY, GuardPolicy.restarted(state, at));

    if (claim.failure().isPresent()) {
      log(
          Action.RESTART_FAILED,
          claim.failure().get()
              + "  So the guard could not coordinate the restart with other guards.");
    } else if (claim.takenAgo().isPresent()) {
      String ago = Durations.format(claim.takenAgo().get());
      log(Action.RESTART_SKIPPED, "A person or another guard asked for a restart " + ago + " ago.");
    }
    return claim.failure().isEmpty() && claim.takenAgo().isEmpty();
  }

  private void restart(GatewayCheck check) {
    // A guard that ends during the request must remember that it made it.
    write();
    RestartResult result =
        TimeLimit.callOrElse(
            () -> restarter.restartAsSupervised(check.home(), check.supervision(), check.process()),
            RestartResult.MayHaveArrived::new);
    switch (result) {
      case RestartResult.Accepted _ -> log(Action.RESTART, result.message());
      case RestartResult.MayHaveArrived _ ->
          log(Action.RESTART, "The restart request got no answer. " + result.message());
      case RestartResult.Refused _, RestartResult.Failed _ ->
          log(Action.RESTART_FAILED, result.message());
      case RestartResult.InProgress begun -> {
        log(Action.RESTART, begun.message());
        write();
        if (begun.await() instanceof RestartResult.Failed(String reason)) {
          log(Action.RESTART_FAILED, reason);
        }
      }
    }
  }

  private void log(Action action, String text) {
    int failures = states.getOrDefault(TargetState.GATEWAY, TargetState.NEW).failures();
    audit.add(new AuditEntry(clock.wall(), TargetState.GATEWAY, action, failures, text));
  }

  /** A guard is needed most when the disk is full, so it carries on from memory. */
  private void write() {
    try {
      folder.writeState(states, settings.time(GuardParameter.INTERVAL));
    } catch (IOException e) {
      error = Errors.message(e);
    }
    try {
      folder.appendAudit(audit.subList(written, audit.size()));
      written = audit.size();
    } catch (IOException e) {
      error = Errors.message(e);
    }
  }
}
