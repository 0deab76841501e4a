package wakeline.io;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An exclusive lock on a file, against other processes and other holders in this one. The system
 * releases it however the process ends.
 */
public final class LockFile implements Closeable {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  /**
   * On POSIX, closing any channel to a file drops the whole process's lock on it, so a file that is
   * locked here must not be opened a second time.
   */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private LockFile(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Returns nothing if the file is locked already. Creates the file and its folder. */
  public static Optional<LockFile> tryAcquire(Path path) throws IOException {
    Path folder = path.toAbsolutePath().resolveSibling("");
    Path file = Files.createDirectories(folder).toRealPath().resolve(path.getFileName());
    if (!OPEN.add(file)) {
      return Optional.empty();
    }
    Optional<LockFile> lock = Optional.empty();
    try {
      lock = lock(file);
      return lock;
    } finally {
      if (lock.isEmpty()) {
        OPEN.remove(file);
      }
    }
  }

  /** Returns nothing if the file is still locked after the timeout. */
  public static Optional<LockFile> tryAcquire(Path path, Duration timeout) throws IOException {
    // Attempts are counted and time is not, so a suspend does not use up the wait.
    for (long left = timeout.dividedBy(POLL_INTERVAL); ; left--) {
      Optional<LockFile> lock = tryAcquire(path);
      if (lock.isPresent() || left == 0) {
        return lock;
      }
      try {
        Thread.sleep(POLL_INTERVAL);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("The wait for " + path + " was abandoned.");
      }
    }
  }

  private static Optional<LockFile> lock(Path file) throws IOException {
    FileChannel channel = FileChannel.open(file, CREATE, WRITE);
    boolean locked = false;
    try {
      locked = channel.tryLock() != null;
      return locked ? Optional.of(new LockFile(file, channel)) : Optional.empty();
    } finally {
      if (!locked) {
        channel.close();
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (channel.isOpen()) {
      try {
        channel.close();
      } finally {
        OPEN.remove(file);
      }
    }
  }
}
