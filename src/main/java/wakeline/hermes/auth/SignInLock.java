package wakeline.hermes.auth;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.ReentrantLock;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

/**
 * Lets one thread of one process at a time work on a sign-in, and sees that work through: a refresh
 * that is dropped half way has spent its token and lost the new one.
 */
final class SignInLock {
  private static final Duration LOCK_TIMEOUT = Duration.ofMinutes(1);
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration GRACE_AT_EXIT = Duration.ofSeconds(5);

  private final Path file;
  private final ReentrantLock threads = new ReentrantLock(true);

  /** It must end by deadlines of its own. */
  interface Work<T> {
    T run() throws ConnectFailureException;
  }

  SignInLock(Path file) {
    this.file = file.toAbsolutePath().normalize();
  }

  /**
   * An interrupt ends only the wait for this process's turn. After that it is kept for the caller,
   * who stays until the work is done and so holds open the tunnel that the work is using.
   */
  <T> T hold(Work<T> work) throws ConnectFailureException {
    try {
      if (!threads.tryLock(LOCK_TIMEOUT.toSeconds(), SECONDS)) {
        throw busy();
      }
    } catch (InterruptedException e) {
      throw abandoned();
    }
    try {
      return runUninterrupted(() -> withFileLock(work));
    } finally {
      threads.unlock();
    }
  }

  static ConnectFailureException abandoned() {
    Thread.currentThread().interrupt();
    return new ConnectFailureException(ConnectFailure.network("The sign-in was abandoned."));
  }

  private <T> T withFileLock(Work<T> work) throws ConnectFailureException {
    // On POSIX, closing any channel to a file drops the whole process's lock on it. Two instances
    // must therefore never have it open at once, and the interned name is a monitor they share.
    Object sameFile = ("sign-in lock " + file).intern();
    synchronized (sameFile) {
      try (FileChannel channel = open()) {
        for (long left = LOCK_TIMEOUT.dividedBy(POLL); channel.tryLock() == null; left--) {
          if (left == 0) {
            throw busy();
          }
          Thread.sleep(POLL);
        }
        return work.run();
      } catch (ConnectFailureException e) {
        throw e;
      } catch (IOException e) {
        throw new ConnectFailureException(
            ConnectFailure.network("Cannot lock " + file + ". Check that its folder is writable."));
      } catch (InterruptedException e) {
        throw abandoned();
      }
    }
  }

  private FileChannel open() throws IOException {
    Files.createDirectories(file.resolveSibling(""));
    return FileChannel.open(file, CREATE, WRITE);
  }

  /** Runs the work on a thread that nobody interrupts, and that an exiting JVM waits for. */
  private static <T> T runUninterrupted(Work<T> work) throws ConnectFailureException {
    var result = new CompletableFuture<T>();
    var waitAtExit =
        new Thread(
            () ->
                result
                    .handle((_, _) -> true)
                    .completeOnTimeout(false, GRACE_AT_EXIT.toSeconds(), SECONDS)
                    .join());
    try {
      Runtime.getRuntime().addShutdownHook(waitAtExit);
    } catch (IllegalStateException exiting) {
      throw new ConnectFailureException(ConnectFailure.network("Wakeline is quitting."));
    }
    Thread.ofPlatform().name("wakeline-sign-in").daemon().start(() -> complete(result, work));
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof ConnectFailureException failure) {
        throw failure;
      }
      throw e;
    } finally {
      try {
        Runtime.getRuntime().removeShutdownHook(waitAtExit);
      } catch (IllegalStateException _) {
        // The JVM is exiting, and the hook ends by itself now that the work is done.
      }
    }
  }

  private static <T> void complete(CompletableFuture<T> result, Work<T> work) {
    try {
      result.complete(work.run());
    } catch (ConnectFailureException | RuntimeException | Error e) {
      result.completeExceptionally(e);
    }
  }

  private static ConnectFailureException busy() {
    return new ConnectFailureException(
        ConnectFailure.network(
            "Another Wakeline window or command is still renewing this sign-in."));
  }
}
