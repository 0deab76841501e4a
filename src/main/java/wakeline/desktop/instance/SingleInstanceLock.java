package wakeline.desktop.instance;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import wakeline.desktop.AppFolders;
import wakeline.io.LockFile;
import wakeline.io.UserFacingException;
import wakeline.loop.Cancellable;

/**
 * Allows one window for each data folder. A second window could not see the first one's waiting
 * messages, and would seem to have lost them. The system frees the lock however the process ends.
 */
public final class SingleInstanceLock implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofMillis(100);

  private final LockFile file;
  private final ActivationSocket socket;

  private SingleInstanceLock(LockFile file, ActivationSocket socket) {
    this.file = file;
    this.socket = socket;
  }

  /**
   * Takes the lock, or else asks its holder to show its window and returns nothing.
   *
   * @param timeout how long to wait for a holder that is still starting or quitting
   * @throws IOException with a sentence for the user
   */
  public static Optional<SingleInstanceLock> acquireOrActivate(AppFolders folders, Duration timeout)
      throws IOException {
    folders.create();
    var socket = new ActivationSocket(folders.data());
    long start = System.nanoTime();
    while (true) {
      Optional<LockFile> locked = LockFile.tryAcquire(folders.data().resolve("window.lock"));
      if (locked.isPresent()) {
        return Optional.of(new SingleInstanceLock(locked.get(), socket));
      }
      if (socket.activate()) {
        return Optional.empty();
      }
      if (System.nanoTime() - start >= timeout.toNanos()) {
        throw new UserFacingException(
            "Wakeline is already open, but does not answer. Look for its window.");
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  /** Runs the action on a background thread for each later launch, until it is cancelled. */
  public Cancellable onLaterLaunch(Runnable showWindow) {
    return socket.listen(showWindow);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
