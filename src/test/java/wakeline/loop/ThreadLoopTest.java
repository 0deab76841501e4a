package wakeline.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ThreadLoopTest {
  @AutoClose private final ThreadLoop loop = new ThreadLoop("test-loop");
  private final List<Integer> ran = new CopyOnWriteArrayList<>();

  @Test
  void runsTasksInOrderOnItsOwnThread() {
    IntStream.range(0, 1_000).forEach(n -> loop.execute(() -> ran.add(n)));

    assertThat(thread().getName()).isEqualTo("test-loop");
    assertThat(ran).hasSize(1_000).isSorted();
  }

  @Test
  void refusesACallerOnAnotherThread() {
    CompletableFuture.runAsync(loop::assertOnLoop, loop).join();

    assertThatThrownBy(loop::assertOnLoop).hasMessageStartingWith("This belongs to test-loop");
  }

  @Test
  void aTimerIsNeverEarlyByTheLoopsOwnClock() {
    Duration delay = Duration.ofMillis(20);
    Duration due = loop.elapsed().plus(delay);
    var firedAt = new CompletableFuture<Duration>();

    loop.schedule(delay, () -> firedAt.complete(loop.elapsed()));

    assertThat(firedAt.join()).isGreaterThanOrEqualTo(due);
  }

  @Test
  void aTimerCancelledOnTheLoopNeverRunsThoughItIsDue() {
    CompletableFuture.runAsync(() -> loop.schedule(Duration.ZERO, () -> ran.add(1)).cancel(), loop)
        .join();

    thread();
    assertThat(ran).isEmpty();
  }

  @Test
  void aTaskThatThrowsIsLoggedAndTheLoopGoesOn() {
    try (CapturedLog log = CapturedLog.of(ThreadLoop.class)) {
      loop.execute(
          () -> {
            throw new IllegalStateException("a bug");
          });

      thread();
      assertThat(log.lines()).singleElement().asString().contains("IllegalStateException: a bug");
    }
  }

  @Test
  void anErrorReachesTheThreadsHandlerAndTheLoopGoesOn() {
    List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    var error = new OutOfMemoryError();
    thread().setUncaughtExceptionHandler((_, e) -> uncaught.add(e));

    loop.execute(
        () -> {
          throw error;
        });

    thread();
    assertThat(uncaught).containsExactly(error);
  }

  @Test
  void closingRunsWhatIsPostedDropsTheRestAndEndsTheThread() throws InterruptedException {
    Thread thread = thread();
    loop.schedule(Duration.ofHours(1), () -> ran.add(-1));
    IntStream.range(0, 1_000).forEach(n -> loop.execute(() -> ran.add(n)));

    loop.close();
    loop.execute(() -> ran.add(-2));

    assertThat(thread.join(Duration.ofMinutes(1))).isTrue();
    assertThat(ran).hasSize(1_000).isSorted();
  }

  /** Also waits for all that has been posted. */
  private Thread thread() {
    return CompletableFuture.supplyAsync(Thread::currentThread, loop).join();
  }
}
