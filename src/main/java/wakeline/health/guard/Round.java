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
import wakeline.health.restart.Answer;
import wakeline.health.restart.Errand;
import wakeline.loop.Durations;

/** One check of every target, and all that follows from it. It blocks, and is used once. */
final class Round {
  private final Ward ward;
  private final GuardSettings settings;
  private final GuardFolder folder;
  private final Map<String, Standing> standings = new LinkedHashMap<>();
  private final List<AuditEntry> audit = new ArrayList<>();
  private int written;
  private String problem = "";

  /**
   * What a round leaves.
   *
   * @param problem why it could not be written down, or empty
   */
  record Result(Map<String, Standing> standings, List<AuditEntry> audit, String problem) {}

  Round(Ward ward, GuardSettings settings, GuardFolder folder) {
    this.ward = ward;
    this.settings = settings;
    this.folder = folder;
  }

  /**
   * Empty if the round was no longer wanted once its checks had ended. Then it has done nothing.
   */
  Optional<Result> run(Map<String, Standing> before, BooleanSupplier wanted) {
    Function<String, Finding> blind = cause -> new Finding(Finding.Kind.BLIND, cause);
    var extras = new LinkedHashMap<String, Finding>();
    for (ExtraTarget target : settings.targets()) {
      extras.put(target.name(), Errand.run(() -> ward.check(target, settings), blind));
    }
    // Last, so that no slow target stands between the evidence and a restart.
    Ward.Checked gateway =
        Errand.run(() -> ward.checkGateway(settings), blind.andThen(Ward.Checked::new));
    Optional<String> runElsewhere =
        gateway.runElsewhere(before.getOrDefault(Standing.GATEWAY, Standing.NEW).runElsewhere());
    var findings =
        new LinkedHashMap<>(Map.of(Standing.GATEWAY, gateway.findingGiven(runElsewhere)));
    findings.putAll(extras);
    if (!wanted.getAsBoolean()) {
      return Optional.empty();
    }
    Instant now = ward.clock().wall();
    boolean restart = false;
    for (Map.Entry<String, Finding> each : findings.entrySet()) {
      String name = each.getKey();
      Policy.Step step =
          new Policy(settings)
              .after(name, before.getOrDefault(name, Standing.NEW), each.getValue(), now);
      standings.put(name, step.standing());
      audit.addAll(step.audit());
      restart |= step.restart();
    }
    standings.put(Standing.GATEWAY, gateway().withRunElsewhere(runElsewhere));
    if (restart) {
      restart(gateway);
    }
    write();
    return Optional.of(new Result(standings, audit, problem));
  }

  /** A try that fails counts as well, so that a way that never works ends in giving up. */
  private void restart(Ward.Checked checked) {
    record Claim(Optional<Duration> taken, String failure) {}
    Claim claim =
        Errand.run(
            () -> new Claim(ward.claims().take(settings.time(Knob.COOLDOWN)), ""),
            why -> new Claim(Optional.empty(), why));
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
    switch (Errand.<Answer>run(() -> ward.restart(checked), Answer.Lost::new)) {
      case Answer.Begun begun -> {
        note(Action.RESTART, begun.sentence());
        write();
        if (begun.await() instanceof Answer.Failed(String why)) {
          note(Action.RESTART_FAILED, why);
        }
      }
      case Answer.Failed(String why) -> note(Action.RESTART_FAILED, why);
      case Answer.Taken(String how) -> note(Action.RESTART, how);
      case Answer.Lost(String why) -> note(Action.RESTART, "No answer came. " + why);
      case Answer.Refused(String why) -> note(Action.RESTART_FAILED, why);
    }
  }

  private void count(Duration ago) {
    standings.put(Standing.GATEWAY, gateway().restarted(ward.clock().wall().minus(ago)));
  }

  private void note(Action action, String text) {
    audit.add(
        new AuditEntry(ward.clock().wall(), Standing.GATEWAY, action, gateway().failures(), text));
  }

  private Standing gateway() {
    return standings.getOrDefault(Standing.GATEWAY, Standing.NEW);
  }

  /** A full disk is when a guard is needed most, so it carries on from memory. */
  private void write() {
    try {
      folder.publish(standings, settings.time(Knob.INTERVAL));
    } catch (IOException e) {
      problem = String.valueOf(e.getMessage());
    }
    try {
      folder.append(audit.subList(written, audit.size()));
      written = audit.size();
    } catch (IOException e) {
      problem = String.valueOf(e.getMessage());
    }
  }
}
