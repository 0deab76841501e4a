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
import java.util.function.Function;
import wakeline.health.guard.AuditEntry.Action;
import wakeline.health.restart.RestartResult;
import wakeline.health.restart.TimedTask;
import wakeline.io.Errors;
import wakeline.loop.Durations;

/** One check of every target, and all that follows from it. It blocks, and is used once. */
final class CheckCycle {
  private final TargetChecker checker;
  private final GuardSettings settings;
  private final GuardFolder folder;
  private final Map<String, TargetState> states = new LinkedHashMap<>();
  private final List<AuditEntry> audit = new ArrayList<>();
  private int written;
  private String error = "";

  /**
   * What a round leaves.
   *
   * @param error why it could not be written down, or empty
   */
  record Result(Map<String, TargetState> states, List<AuditEntry> audit, String error) {}

  CheckCycle(TargetChecker checker, GuardSettings settings, GuardFolder folder) {
    this.checker = checker;
    this.settings = settings;
    this.folder = folder;
  }

  /**
   * Empty if the round was no longer wanted once its checks had ended. Then it has done nothing.
   */
  Optional<Result> run(Map<String, TargetState> before, BooleanSupplier wanted) {
    Function<String, CheckResult> blind = cause -> new CheckResult(CheckResult.Kind.BLIND, cause);
    var extras = new LinkedHashMap<String, CheckResult>();
    for (ExtraTarget target : settings.targets()) {
      extras.put(target.name(), TimedTask.run(() -> checker.check(target, settings), blind));
    }
    // Last, so that no slow target stands between the evidence and a restart.
    TargetChecker.GatewayCheck gateway =
        TimedTask.run(
            () -> checker.checkGateway(settings), blind.andThen(TargetChecker.GatewayCheck::new));
    Optional<String> runElsewhere =
        gateway.runElsewhere(
            before.getOrDefault(TargetState.GATEWAY, TargetState.NEW).runElsewhere());
    var results =
        new LinkedHashMap<>(Map.of(TargetState.GATEWAY, gateway.findingGiven(runElsewhere)));
    results.putAll(extras);
    if (!wanted.getAsBoolean()) {
      return Optional.empty();
    }
    Instant now = checker.clock().wall();
    boolean restart = false;
    for (Map.Entry<String, CheckResult> each : results.entrySet()) {
      String name = each.getKey();
      GuardPolicy.Decision step =
          new GuardPolicy(settings)
              .decide(name, before.getOrDefault(name, TargetState.NEW), each.getValue(), now);
      states.put(name, step.state());
      audit.addAll(step.audit());
      restart |= step.restart();
    }
    states.put(TargetState.GATEWAY, gateway().withRunElsewhere(runElsewhere));
    if (restart) {
      restart(gateway);
    }
    write();
    return Optional.of(new Result(states, audit, error));
  }

  /** A try that fails counts as well, so that a way that never works ends in giving up. */
  private void restart(TargetChecker.GatewayCheck checked) {
    record Claim(Optional<Duration> taken, String failure) {}
    Claim claim =
        TimedTask.run(
            () -> new Claim(checker.claims().take(settings.time(GuardParameter.COOLDOWN)), ""),
            reason -> new Claim(Optional.empty(), reason));
    count(claim.taken().orElse(Duration.ZERO));
    if (!claim.failure().isEmpty()) {
      note(
          Action.RESTART_FAILED, claim.failure() + " So it could not be agreed with other guards.");
      return;
    }
    if (claim.taken().isPresent()) {
      String ago = Durations.format(claim.taken().get());
      note(Action.RESTART_SKIPPED, "A person or another guard asked for one " + ago + " ago.");
      return;
    }
    // First, because a guard that ends during the request must remember that it made it.
    write();
    switch (TimedTask.<RestartResult>run(() -> checker.restart(checked), RestartResult.Lost::new)) {
      case RestartResult.InProgress begun -> {
        note(Action.RESTART, begun.message());
        write();
        if (begun.await() instanceof RestartResult.Failed(String reason)) {
          note(Action.RESTART_FAILED, reason);
        }
      }
      case RestartResult.Failed(String reason) -> note(Action.RESTART_FAILED, reason);
      case RestartResult.Accepted(String how) -> note(Action.RESTART, how);
      case RestartResult.Lost(String reason) -> note(Action.RESTART, "No answer came. " + reason);
      case RestartResult.Refused(String reason) -> note(Action.RESTART_FAILED, reason);
    }
  }

  private void count(Duration ago) {
    states.put(TargetState.GATEWAY, gateway().restarted(checker.clock().wall().minus(ago)));
  }

  private void note(Action action, String text) {
    audit.add(
        new AuditEntry(
            checker.clock().wall(), TargetState.GATEWAY, action, gateway().failures(), text));
  }

  private TargetState gateway() {
    return states.getOrDefault(TargetState.GATEWAY, TargetState.NEW);
  }

  /** A full disk is when a guard is needed most, so it carries on from memory. */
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
