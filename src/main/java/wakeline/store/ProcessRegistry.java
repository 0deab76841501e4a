package wakeline.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.security.SecureRandom;

/**
 * Tracks which of the database's processes are alive. Each takes a random number and locks that
 * byte of one empty file. The system drops the lock however the process ends. Unlike a process id,
 * the number is not reused and means the same in every container.
 */
public final class ProcessRegistry implements AutoCloseable {
  private static final long NUMBERS = 1L << 52;

  private final FileChannel file;
  private final long self = new SecureRandom().nextLong(1, NUMBERS);

  ProcessRegistry(Path lockFile) throws IOException {
    file = FileChannel.open(PrivateFiles.create(lockFile), CREATE, WRITE);
    try {
      file.lock(self, 1, false);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** Returns this process's number. */
  public long self() {
    return self;
  }

  /** Returns false in doubt, because otherwise two processes could send the same messages. */
  public boolean hasEnded(long owner) {
    return isFree(owner, 1);
  }

  /** Returns whether surely no other process has the database open. */
  boolean isAlone() {
    return isFree(0, self) && isFree(self + 1, NUMBERS);
  }

  private boolean isFree(long first, long count) {
    try (FileLock lock = file.tryLock(first, count, false)) {
      return lock != null;
    } catch (OverlappingFileLockException | IOException e) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
