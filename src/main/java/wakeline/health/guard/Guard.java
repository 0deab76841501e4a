package wakeline.health.guard;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.health.guard.GuardStatus.Phase;
import wakeline.health.restart.TimedTask;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/**
 * Runs a round of checks at each interval, in the app and in {@code wakeline guard} alike. Any
 * thread may call; the state lives on the core loop.
 */
public final class Guard {
  private final Loop loop;
  private final Executor background;
  private final TargetChecker checker;
  private final Path path;
  private final BooleanSupplier paused;
  private final Consumer<AuditEntry> listener;
  private final SleepAwareTimer timer;
  private final Publisher<GuardStatus> status = new Publisher<>(GuardStatus.OFF);
  private @Nullable GuardSettings settings;
  private @Nullable GuardFolder folder;
  private Runnable onStopped = () -> {};

  /** Whether a background thread has the folder. Only one does at a time. */
  private boolean busy;

  /** Replaced when a round under way no longer counts, which that round's thread looks at. */
  private volatile Object generation = new Object();

  /**
   * Starts nothing.
   *
   * @param path the folder for its state and its audit log
   * @param paused whether the user's own restart is under way; asked from any thread
   * @param listener told of each new audit entry, on the loop
   */
  public Guard(
      Loop loop,
      Executor background,
      TargetChecker checker,
      Path path,
      BooleanSupplier paused,
      Consumer<AuditEntry> listener) {
    this.loop = loop;
    this.background = background;
    this.checker = checker;
    this.path = path;
    this.paused = paused;
    this.listener = listener;
    timer = new SleepAwareTimer(loop, this::startOver);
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

  /** Tells, on the loop, once a round under way has ended and the folder is free. */
  public void stop(Runnable done) {
    loop.execute(
        () -> {
          settings = null;
          onStopped = done;
          startOver();
        });
  }

  private void startOver() {
    generation = new Object();
    timer.stop();
    status.set(status.get().withPhase(settings == null ? Phase.OFF : Phase.WAITING));
    proceed();
  }

  private void proceed() {
    GuardSettings now = settings;
    GuardFolder held = folder;
    if (busy) {
      return;
    }
    if (now == null) {
      release();
    } else if (held == null) {
      open();
    } else {
      timer.schedule(now.time(GuardParameter.INTERVAL), () -> check(now, held));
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

  private void open() {
    busy = true;
    background.execute(
        () -> loop.execute(TimedTask.<Runnable>run(this::take, reason -> () -> blocked(reason))));
  }

  /** Blocks, and returns what the loop is to do next. */
  private Runnable take() throws IOException {
    GuardFolder taken = GuardFolder.open(path);
    try {
      GuardFolder.Saved memory = taken.load();
      return () -> opened(taken, memory);
    } catch (IOException | RuntimeException e) {
      taken.close();
      throw e;
    }
  }

  private void opened(GuardFolder taken, GuardFolder.Saved memory) {
    busy = false;
    folder = taken;
    status.set(
        new GuardStatus(
            settings == null ? Phase.OFF : Phase.WAITING,
            memory.states(),
            memory.audit().reversed(),
            memory.error()));
    proceed();
  }

  private void blocked(String reason) {
    busy = false;
    if (settings == null) {
      release();
    } else {
      timer.schedule(settings.time(GuardParameter.INTERVAL), this::open);
      status.set(new GuardStatus(Phase.BLOCKED, Map.of(), List.of(), reason));
    }
  }

  private void check(GuardSettings with, GuardFolder held) {
    busy = true;
    Object mine = generation;
    BooleanSupplier current = () -> mine.equals(generation);
    Map<String, TargetState> before = status.get().states();
    background.execute(
        () -> {
          Optional<CheckCycle.Result> result =
              new CheckCycle(checker, with, held)
                  .run(before, () -> current.getAsBoolean() && !paused.getAsBoolean());
          loop.execute(() -> checked(result, current.getAsBoolean()));
        });
  }

  private void checked(Optional<CheckCycle.Result> result, boolean current) {
    busy = false;
    result.ifPresent(
        cycle -> {
          GuardStatus next = status.get().after(cycle);
          status.set(current ? next.withPhase(Phase.WATCHING) : next);
          cycle.audit().forEach(listener);
        });
    proceed();
  }
}
