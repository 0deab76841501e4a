package wakeline.hermes.auth;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.ReentrantLock;
import wakeline.io.LockFile;
import wakeline.loop.BlockingExecutor;
import wakeline.net.ConnectFailureException;

/**
 * Lets one thread of one process at a time work on a sign-in. The work is never interrupted,
 * because a refresh that stops halfway has used up its token and lost the new one.
 */
final class SignInLock {
  private static final Duration LOCK_TIMEOUT = Duration.ofMinutes(1);

  private static final Duration GRACE_AT_EXIT = Duration.ofSeconds(5);

  private final Path file;
  private final ReentrantLock threads = new ReentrantLock(true);

  /** The work must have timeouts of its own. */
  interface Work<T> {
    T run() throws ConnectFailureException;
  }

  SignInLock(Path file) {
    this.file = file.toAbsolutePath().normalize();
  }

  /**
   * An interrupt ends only the wait for other threads. After that the caller stays until the work
   * is done, with its interrupt flag set, and so keeps open the tunnel that the work uses.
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
    return new ConnectFailureException("The sign-in was abandoned.");
  }

  private <T> T withFileLock(Work<T> work) throws ConnectFailureException {
    try (LockFile _ = LockFile.tryAcquire(file, LOCK_TIMEOUT).orElseThrow(SignInLock::busy)) {
      return work.run();
    } catch (ConnectFailureException e) {
      throw e;
    } catch (IOException e) {
      throw new ConnectFailureException(
          "Cannot lock " + file + ". Check that its folder is writable.");
    }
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
      throw new ConnectFailureException("Wakeline is quitting.");
    }
    BlockingExecutor.start("sign-in", () -> complete(result, work));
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
        "Another Wakeline window or command is still renewing this sign-in.");
  }
}
