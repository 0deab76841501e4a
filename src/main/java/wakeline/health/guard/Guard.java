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
import wakeline.health.restart.Errand;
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
  private final Ward ward;
  private final Path path;
  private final BooleanSupplier paused;
  private final Consumer<AuditEntry> listener;
  private final Metronome metronome;
  private final Publisher<GuardStatus> status = new Publisher<>(GuardStatus.OFF);
  private @Nullable GuardSettings settings;
  private @Nullable GuardFolder folder;
  private Runnable stopped = () -> {};

  /** Whether a background thread has the folder. Only one does at a time. */
  private boolean busy;

  /** Replaced when a round under way no longer counts, which that round's thread looks at. */
  private volatile Object turn = new Object();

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
      Ward ward,
      Path path,
      BooleanSupplier paused,
      Consumer<AuditEntry> listener) {
    this.loop = loop;
    this.background = background;
    this.ward = ward;
    this.path = path;
    this.paused = paused;
    this.listener = listener;
    metronome = new Metronome(loop, this::startOver);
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
          stopped = done;
          startOver();
        });
  }

  private void startOver() {
    turn = new Object();
    metronome.stop();
    status.set(status.get().in(settings == null ? Phase.OFF : Phase.WAITING));
    carryOn();
  }

  private void carryOn() {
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
      metronome.after(now.time(Knob.INTERVAL), () -> check(now, held));
    }
  }

  private void release() {
    if (folder != null) {
      folder.close();
      folder = null;
    }
    stopped.run();
    stopped = () -> {};
  }

  private void open() {
    busy = true;
    background.execute(
        () -> loop.execute(Errand.<Runnable>run(this::take, why -> () -> blocked(why))));
  }

  /** Blocks, and returns what the loop is to do next. */
  private Runnable take() throws IOException {
    GuardFolder taken = GuardFolder.open(path);
    try {
      GuardFolder.Memory memory = taken.recall();
      return () -> opened(taken, memory);
    } catch (IOException | RuntimeException e) {
      taken.close();
      throw e;
    }
  }

  private void opened(GuardFolder taken, GuardFolder.Memory memory) {
    busy = false;
    folder = taken;
    status.set(
        new GuardStatus(
            settings == null ? Phase.OFF : Phase.WAITING,
            memory.standings(),
            memory.audit().reversed(),
            memory.problem()));
    carryOn();
  }

  private void blocked(String why) {
    busy = false;
    if (settings == null) {
      release();
    } else {
      metronome.after(settings.time(Knob.INTERVAL), this::open);
      status.set(new GuardStatus(Phase.BLOCKED, Map.of(), List.of(), why));
    }
  }

  private void check(GuardSettings with, GuardFolder held) {
    busy = true;
    Object mine = turn;
    BooleanSupplier current = () -> mine.equals(turn);
    Map<String, Standing> before = status.get().standings();
    background.execute(
        () -> {
          Optional<Round.Result> result =
              new Round(ward, with, held)
                  .run(before, () -> current.getAsBoolean() && !paused.getAsBoolean());
          loop.execute(() -> checked(result, current.getAsBoolean()));
        });
  }

  private void checked(Optional<Round.Result> result, boolean current) {
    busy = false;
    result.ifPresent(
        round -> {
          GuardStatus next = status.get().after(round);
          status.set(current ? next.in(Phase.WATCHING) : next);
          round.audit().forEach(listener);
        });
    carryOn();
  }
}
