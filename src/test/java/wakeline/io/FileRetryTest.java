package wakeline.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.io.OperatingSystem.LINUX;
import static wakeline.io.OperatingSystem.WINDOWS;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileRetryTest {
  private int attempts;

  @Test
  void onWindowsAFileInUseIsWaitedFor() throws IOException {
    assertThat(failing(WINDOWS, new AccessDeniedException("f"), 3)).isEqualTo(4);
    assertThat(failing(WINDOWS, new FileSystemException("f", null, "in use"), 3)).isEqualTo(4);
  }

  @Test
  void aLastingRefusalIsReported() {
    var denied = new AccessDeniedException("f");

    assertThatThrownBy(() -> failing(WINDOWS, denied, 1000)).isSameAs(denied);
    assertThat(attempts).isEqualTo(FileRetry.MAX_ATTEMPTS);
  }

  @Test
  void otherFailuresAndOtherSystemsAreNotRetried() {
    assertThatThrownBy(() -> failing(WINDOWS, new NoSuchFileException("f"), 1))
        .isInstanceOf(NoSuchFileException.class);
    assertThatThrownBy(() -> failing(LINUX, new AccessDeniedException("f"), 1))
        .isInstanceOf(AccessDeniedException.class);
  }

  @Test
  void aFileThatAScannerHasOpenForAMomentIsReplaced(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("file"), "old");
    var scanner = new FileInputStream(file.toFile());
    Thread scanning =
        Thread.startVirtualThread(
            () -> {
              try (scanner) {
                LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
              } catch (IOException e) {
                throw new AssertionError(e);
              }
            });

    AtomicFiles.replace(file, out -> out.write('n'));

    scanning.join();
    assertThat(file).hasContent("n");
  }

  private int failing(OperatingSystem os, IOException failure, int times) throws IOException {
    attempts = 0;
    return FileRetry.run(
        os,
        Duration.ZERO,
        () -> {
          if (++attempts <= times) {
            throw failure;
          }
          return attempts;
        });
  }
}
