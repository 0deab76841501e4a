package wakeline.health.guard;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.health.Life;
import wakeline.health.guard.AuditEntry.Action;
import wakeline.health.restart.Answer;
import wakeline.loop.Durations;

/** One check of every target, and all that follows from it. It blocks, and is used once. */
final class Round {
  private static final Logger LOG = LoggerFactory.getLogger(Round.class);

  /** Longer than a check's own deadlines together. */
  private static final Duration OVERDUE = Duration.ofMinutes(2);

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
    Ward.Checked gateway =
        attempt(
            () -> ward.checkGateway(settings),
            blind.andThen(finding -> new Ward.Checked(finding, Life.UNKNOWN)));
    var findings = new LinkedHashMap<>(Map.of(Standing.GATEWAY, gateway.finding()));
    for (ExtraTarget target : settings.targets()) {
      findings.put(target.name(), attempt(() -> ward.check(target, settings), blind));
    }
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
    if (restart) {
      restart(gateway.life());
    }
    write();
    return Optional.of(new Result(standings, audit, problem));
  }

  /** A try that fails counts as well, so that a way that never works ends in giving up. */
  private void restart(Life life) {
    Optional<Duration> taken;
    try {
      taken = ward.claims().take(settings.time(Knob.COOLDOWN));
    } catch (IOException e) {
      count(Duration.ZERO);
      note(Action.RESTART_FAILED, e.getMessage() + " So it could not be agreed with other guards.");
      return;
    }
    count(taken.orElse(Duration.ZERO));
    if (taken.isPresent()) {
      note(Action.RESTART_SKIPPED, "It asked " + Durations.inWords(taken.get()) + " ago.");
      return;
    }
    // First, because a guard that ends during the request must remember that it made it.
    write();
    switch (ward.operator().ask(life, true)) {
      case Answer.Taken(String how) -> note(Action.RESTART, how);
      case Answer.Lost(String why) -> note(Action.RESTART, "No answer came. " + why);
      case Answer.Busy(String why) -> note(Action.RESTART_FAILED, why);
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

  /** A read can hang, as on a dead mount, and a guard that waits for it would fall silent. */
  private static <T> T attempt(Callable<T> check, Function<String, T> blind) {
    var task = new FutureTask<>(check);
    Thread.ofPlatform().name("wakeline-check").daemon().start(task);
    try {
      return task.get(OVERDUE.toSeconds(), SECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException cause) {
        return blind.apply(String.valueOf(cause.getMessage()));
      }
      // Not its message, which may quote the gateway's files.
      LOG.warn("A check failed with {}", e.getCause() == null ? "" : e.getCause().getClass());
      return blind.apply("Wakeline failed during the check. Please report this.");
    } catch (TimeoutException e) {
      return blind.apply("The check did not end within " + Durations.inWords(OVERDUE) + ".");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return blind.apply("The check was abandoned.");
    } finally {
      task.cancel(true);
    }
  }
}
