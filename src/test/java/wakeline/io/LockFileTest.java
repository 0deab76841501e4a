package wakeline.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockFileTest {
  @TempDir Path folder;

  /** The other process: it exits with 0 if it got the lock. */
  public static void main(String[] args) throws IOException {
    System.exit(LockFile.tryAcquire(Path.of(args[0])).isPresent() ? 0 : 7);
  }

  @Test
  void aRefusedAttemptInThisProcessDoesNotReleaseTheLock() throws Exception {
    Path file = folder.resolve("new/a.lock");
    try (LockFile _ = LockFile.tryAcquire(file).orElseThrow()) {
      assertThat(LockFile.tryAcquire(folder.resolve("new/../new/a.lock"))).isEmpty();
      assertThat(LockFile.tryAcquire(file, Duration.ofMillis(40))).isEmpty();
      assertThat(exitOfAnotherProcess(file)).isEqualTo(7);
    }
    assertThat(exitOfAnotherProcess(file)).isZero();
  }

  @Test
  void closingTwiceLeavesTheNextHolderAlone() throws IOException {
    Path file = folder.resolve("a.lock");
    LockFile first = LockFile.tryAcquire(file).orElseThrow();
    first.close();
    try (LockFile _ = LockFile.tryAcquire(file).orElseThrow()) {
      first.close();
      assertThat(LockFile.tryAcquire(file)).isEmpty();
    }
  }

  private static int exitOfAnotherProcess(Path file) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    var builder = new ProcessBuilder(java, LockFileTest.class.getName(), file.toString());
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    return builder.start().waitFor();
  }
}
