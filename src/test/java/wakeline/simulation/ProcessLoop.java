package wakeline.simulation;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import wakeline.loop.Cancellable;
import wakeline.loop.FakeLoop;
import wakeline.loop.Loop;

/** One process's share of the world's time. It can be suspended or killed while the rest go on. */
public final class ProcessLoop implements Loop {
  /** What a suspend does to the elapsed clock. */
  public enum Suspend {
    /** Linux and macOS. */
    STOPS_THE_CLOCK,
    /** Windows, or SIGSTOP. */
    COUNTS
  }

  private final FakeLoop world;
  private final List<Task> overdue = new ArrayList<>();
  private Duration uncounted = Duration.ZERO;
  private Duration suspendedAt;
  private long posted;
  private boolean dead;

  public ProcessLoop(FakeLoop world) {
    this.world = world;
  }

  @Override
  public void execute(Runnable task) {
    schedule(Duration.ZERO, task);
  }

  @Override
  public Cancellable schedule(Duration delay, Runnable body) {
    var task = new Task(elapsed().plus(delay), body);
    if (suspendedAt == null) {
      task.arm();
    } else {
      overdue.add(task);
    }
    return task;
  }

  @Override
  public void assertOnLoop() {
    world.assertOnLoop();
  }

  @Override
  public Duration elapsed() {
    return (suspendedAt == null ? world.elapsed() : suspendedAt).minus(uncounted);
  }

  @Override
  public Instant wall() {
    return world.wall();
  }

  public boolean isAlive() {
    return !dead;
  }

  boolean isRunning() {
    return !dead && suspendedAt == null;
  }

  public void suspend() {
    suspendedAt = world.elapsed();
  }

  public void resume(Suspend kind) {
    if (kind == Suspend.STOPS_THE_CLOCK) {
      uncounted = uncounted.plus(world.elapsed().minus(suspendedAt));
    }
    suspendedAt = null;
    overdue.sort(
        Comparator.comparing((Task task) -> task.due).thenComparingLong(task -> task.order));
    overdue.forEach(Task::arm);
    overdue.clear();
  }

  public void kill() {
    dead = true;
  }

  private final class Task implements Cancellable {
    private final long order = posted++;
    private final Duration due;
    private final Runnable body;
    private Cancellable timer = Cancellable.NONE;
    private boolean cancelled;

    Task(Duration due, Runnable body) {
      this.due = due;
      this.body = body;
    }

    void arm() {
      timer = world.schedule(due.minus(elapsed()), this::fire);
    }

    private void fire() {
      if (dead || cancelled) {
        return;
      }
      if (suspendedAt != null) {
        overdue.add(this);
      } else if (elapsed().compareTo(due) < 0) {
        arm();
      } else {
        body.run();
      }
    }

    @Override
    public void cancel() {
      cancelled = true;
      timer.cancel();
    }
  }
}
