package wakeline.loop;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.TreeSet;

/** A loop whose time passes only when a test says so. Tasks run on the test's thread. */
public final class FakeLoop implements Loop {
  private record Task(Duration due, long order, Runnable body) {}

  private final TreeSet<Task> tasks =
      new TreeSet<>(Comparator.comparing(Task::due).thenComparingLong(Task::order));
  private Duration elapsed = Duration.ZERO;
  private Instant wallOrigin = Instant.parse("2026-01-01T00:00:00Z");
  private long posted;

  @Override
  public void execute(Runnable task) {
    schedule(Duration.ZERO, task);
  }

  @Override
  public Cancellable schedule(Duration delay, Runnable body) {
    var task = new Task(delay.isNegative() ? elapsed : elapsed.plus(delay), posted++, body);
    tasks.add(task);
    return () -> tasks.remove(task);
  }

  /** The test drives the loop and calls into it from the same thread, so every call is on it. */
  @Override
  public void assertOnLoop() {}

  @Override
  public Duration elapsed() {
    return elapsed;
  }

  @Override
  public Instant wall() {
    return wallOrigin.plus(elapsed);
  }

  /** Runs everything that is due now. */
  public void settle() {
    advance(Duration.ZERO);
  }

  /** Lets time pass, running each task at its own moment. */
  public void advance(Duration by) {
    Duration end = elapsed.plus(by);
    while (!tasks.isEmpty() && tasks.first().due().compareTo(end) <= 0) {
      Task next = tasks.pollFirst();
      if (next.due().compareTo(elapsed) > 0) {
        elapsed = next.due();
      }
      next.body().run();
    }
    elapsed = end;
  }

  /** A suspend as Linux and macOS show it: only the wall clock moves. */
  public void jumpWall(Duration by) {
    wallOrigin = wallOrigin.plus(by);
  }

  /** A suspend as Windows or SIGSTOP shows it: both clocks move while nothing runs. */
  public void jumpBoth(Duration by) {
    elapsed = elapsed.plus(by);
  }

  public int pendingTasks() {
    return tasks.size();
  }
}
