package wakeline.net;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Puts a deadline on network calls. A DNS look-up has none, and ignores an interrupt. */
public final class BlockingCall {
  private BlockingCall() {}

  /**
   * Runs the call on a thread of its own, which the caller ends by closing the call's socket.
   *
   * @throws SocketTimeoutException at the deadline
   * @throws ConnectFailureException if the calling thread is interrupted
   */
  public static <T> T within(Duration timeout, Callable<T> call) throws IOException {
    var task = new FutureTask<>(call);
    try {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      // A look-up would block a virtual thread's carrier.
      Thread.ofPlatform().name("wakeline-request").daemon().start(task);
      return task.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    } catch (TimeoutException e) {
      throw new SocketTimeoutException();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ConnectFailureException(ConnectFailure.network("The request was abandoned."));
    }
  }
}
