package wakeline.desktop;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;

/**
 * The right to be the one window on a data folder. A second window could not see the first one's
 * waiting messages, and would seem to have lost them. The system frees it however the process ends.
 */
public final class WindowLock implements AutoCloseable {
  private final FileChannel file;

  private WindowLock(FileChannel file) {
    this.file = file;
  }

  /**
   * Takes the lock.
   *
   * @throws IOException with a sentence for the user
   */
  public static WindowLock take(AppFolders folders) throws IOException {
    folders.create();
    FileChannel file = FileChannel.open(folders.data().resolve("window.lock"), CREATE, WRITE);
    try {
      if (file.tryLock() != null) {
        return new WindowLock(file);
      }
    } catch (OverlappingFileLockException heldByThisProcess) {
      // The same answer as for any other holder.
    }
    file.close();
    throw new IOException("Wakeline is already open. Look for its window.");
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
