package wakeline.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Waits a few seconds for a file that another program has open. Windows refuses to replace such a
 * file, and virus scanners and indexers open every new file for a moment.
 */
public final class FileRetry {
  private static final Duration PAUSE = Duration.ofMillis(50);
  static final int MAX_ATTEMPTS = 60;

  private FileRetry() {}

  /** An operation that changes nothing when it fails. */
  public interface Operation<T> {
    T run() throws IOException;
  }

  /** Moves the source over the target in one step. */
  public static void replace(Path source, Path target) throws IOException {
    run(() -> Files.move(source, target, ATOMIC_MOVE));
  }

  public static <T> T run(Operation<T> operation) throws IOException {
    return run(OperatingSystem.current(), PAUSE, operation);
  }

  static <T> T run(OperatingSystem os, Duration pause, Operation<T> operation) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return operation.run();
      } catch (FileSystemException e) {
        if (os != OperatingSystem.WINDOWS || !mayBeInUse(e) || attempt == MAX_ATTEMPTS) {
          throw e;
        }
        LockSupport.parkNanos(pause.toNanos());
      }
    }
  }

  /** The JDK has no subclass for a sharing violation, and its text is in the user's language. */
  private static boolean mayBeInUse(FileSystemException e) {
    return e instanceof AccessDeniedException || e.getClass() == FileSystemException.class;
  }
}
