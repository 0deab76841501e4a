package wakeline.health.guard;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.health.guard.GuardStatus.Phase;
import wakeline.health.restart.GatewayRestarter;
import wakeline.health.restart.TimeLimit;
import wakeline.loop.Cancellable;
import wakeline.loop.Durations;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/**
 * Runs a {@link CheckCycle} at each interval, in the app and in {@code wakeline guard} alike. Any
 * thread may call it; its state lives on the core loop.
 */
public final class Guard {
  private static final Duration TICK = Duration.ofSeconds(1);

  /** Where elapsed time stands still in a suspend, the wall clock runs at least this far ahead. */
  private static final Duration MAX_CLOCK_DRIFT = Duration.ofSeconds(5);

  /** Where elapsed time counts a suspend, a tick comes later than on any busy machine. */
  private static final Duration MAX_TICK_DELAY = Duration.ofSeconds(30);

  private final Loop loop;
  private final Executor background;
  private final TargetChecker checker;
  private final GatewayRestarter restarter;
  private final Path path;
  private final BooleanSupplier paused;
  private final Consumer<AuditEntry> listener;
  private final Publisher<GuardStatus> status = new Publisher<>(GuardStatus.OFF);

  private @Nullable GuardSettings settings;
  private @Nullable GuardFolder folder;
  private Cancellable timer = Cancellable.NONE;
  private Runnable onStopped = () -> {};

  /** Whether a background thread is using the folder. Only one does at a time. */
  private boolean busy;

  /** This is replaced to discard the cycle that is under way, whose thread reads it. */
  private volatile Object generation = new Object();

  /**
   * Creates a guard that is off.
   *
   * @param path the folder for its state and its audit log
   * @param paused whether the user's own restart is under way; any thread may ask it
   * @param listener receives each new audit entry, on the loop
   */
  public Guard(
      Loop loop,
      Executor background,
      GuardTarget target,
      Path path,
      BooleanSupplier paused,
      Consumer<AuditEntry> listener) {
    this.loop = loop;
    this.background = background;
    this.path = path;
    this.paused = paused;
    this.listener = listener;
    checker = new TargetChecker(target, loop);
    restarter = target.restarter();
  }

  public Published<GuardStatus> status() {
    return status;
  }

  public Path folder() {
    return path;
  }

  /** Starts, or carries on with other settings. The next check is one interval from now. */
  public void start(GuardSettings chosen) {
    loop.execute(
        () -> {
          settings = chosen;
          startOver();
        });
  }

  /** Runs the callback on the loop once the current cycle has ended and the folder is free. */
  public void stop(Runnable callback) {
    loop.execute(
        () -> {
          settings = null;
          onStopped = callback;
          startOver();
        });
  }

  private void startOver() {
    generation = new Object();
    timer.cancel();
    status.set(status.get().withPhase(settings == null ? Phase.OFF : Phase.WAITING));
    proceed();
  }

  private void proceed() {
    GuardSettings current = settings;
    GuardFolder held = folder;
    if (busy) {
      return;
    }
    if (current == null) {
      release();
    } else if (held == null) {
      open();
    } else {
      schedule(current.time(GuardParameter.INTERVAL), () -> runCycle(current, held));
    }
  }

  /**
   * Waits in short ticks, and starts over if one of them shows a sleep. After a wake, the network
   * and a gateway that slept too need time before their evidence is fresh again.
   */
  private void schedule(Duration delay, Runnable task) {
    Duration elapsed = loop.elapsed();
    Instant wall = loop.wall();
    timer.cancel();
    timer =
        loop.schedule(
            Durations.min(delay, TICK),
            () -> {
              Duration passed = loop.elapsed().minus(elapsed);
              Duration drift = Duration.between(wall, loop.wall()).minus(passed);
              if (Durations.reached(passed, MAX_TICK_DELAY)
                  || Durations.reached(drift, MAX_CLOCK_DRIFT)) {
                startOver();
              } else if (Durations.reached(passed, delay)) {
                task.run();
              } else {
                schedule(delay.minus(passed), task);
              }
            });
  }

  /** Keeps ticking during a cycle, so that a sleep in the middle of it discards its checks. */
  private void watchForSleep() {
    schedule(TICK, this::watchForSleep);
  }

  private void runCycle(GuardSettings current, GuardFolder held) {
    busy = true;
    watchForSleep();
    Object started = generation;
    var cycle = new CheckCycle(checker, restarter, current, held, loop);
    Map<String, TargetState> before = status.get().states();
    background.execute(
        () -> {
          Optional<GuardFolder.Contents> result =
              cycle.run(before, () -> started.equals(generation) && !paused.getAsBoolean());
          loop.execute(() -> onCycleEnded(result, started.equals(generation)));
        });
  }

  private void onCycleEnded(Optional<GuardFolder.Contents> result, boolean isCurrent) {
    busy = false;
    result.ifPresent(
        cycle -> {
          GuardStatus next = status.get().after(cycle);
          status.set(isCurrent ? next.withPhase(Phase.WATCHING) : next);
          cycle.audit().forEach(listener);
        });
    proceed();
  }

  private void open() {
    busy = true;
    background.execute(
        () ->
            loop.execute(
                TimeLimit.<Runnable>callOrElse(this::load, reason -> () -> onBlocked(reason))));
  }

  /** Locks and reads the folder, which blocks, and returns what the loop has to do next. */
  private Runnable load() throws IOException {
    GuardFolder locked = GuardFolder.open(path);
    try {
      GuardFolder.Contents saved = locked.load();
      return () -> onOpened(locked, saved);
    } catch (IOException | RuntimeException e) {
      locked.close();
      throw e;
    }
  }

  private void onOpened(GuardFolder locked, GuardFolder.Contents saved) {
    busy = false;
    folder = locked;
    Phase phase = settings == null ? Phase.OFF : Phase.WAITING;
    status.set(new GuardStatus(phase, saved.states(), saved.audit().reversed(), saved.error()));
    proceed();
  }

  private void onBlocked(String reason) {
    busy = false;
    if (settings == null) {
      release();
    } else {
      schedule(settings.time(GuardParameter.INTERVAL), this::open);
      status.set(new GuardStatus(Phase.BLOCKED, Map.of(), List.of(), reason));
    }
  }

  private void release() {
    if (folder != null) {
      folder.close();
      folder = null;
    }
    onStopped.run();
    onStopped = () -> {};
  }
}
