package wakeline.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class BlockingExecutorTest {
  private static final Duration AMPLE = Duration.ofSeconds(30);

  private final CompletableFuture<Boolean> started = new CompletableFuture<>();
  private final CompletableFuture<Boolean> interrupted = new CompletableFuture<>();

  private void blockUntilInterrupted() {
    started.complete(true);
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      interrupted.complete(true);
    }
  }

  @Test
  void aTaskRunsOnAThreadWithItsName() throws Exception {
    assertThat(BlockingExecutor.call("probe", AMPLE, () -> Thread.currentThread().getName()))
        .isEqualTo("wakeline-probe");
  }

  @Test
  void aFailureIsThrownAsItself() {
    var failure = new IOException("No.");
    assertThatThrownBy(
            () ->
                BlockingExecutor.call(
                    "probe",
                    AMPLE,
                    () -> {
                      throw failure;
                    }))
        .isSameAs(failure);
  }

  @Test
  void aCallThatNeverEndsTimesOut() {
    assertThatThrownBy(
            () ->
                BlockingExecutor.call(
                    "probe",
                    Duration.ZERO,
                    () -> {
                      blockUntilInterrupted();
                      return "";
                    }))
        .isInstanceOf(TimeoutException.class);
  }

  @Test
  void anInterruptedWaitKeepsTheFlag() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> BlockingExecutor.await(new CompletableFuture<>(), AMPLE))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void cancellingInterruptsATask() {
    Cancellable task = BlockingExecutor.start("probe", this::blockUntilInterrupted);
    assertThat(started).succeedsWithin(AMPLE);
    task.cancel();
    assertThat(interrupted).succeedsWithin(AMPLE);
  }

  @Test
  void closingAGroupInterruptsItsTasks() {
    try (var group = new BlockingExecutor("probe")) {
      group.execute(this::blockUntilInterrupted);
      assertThat(started).succeedsWithin(AMPLE);
    }
    assertThat(interrupted).succeedsWithin(AMPLE);
  }
}
