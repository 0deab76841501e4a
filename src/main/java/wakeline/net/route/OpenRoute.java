package wakeline.net.route;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import wakeline.loop.BlockingExecutor;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;

/**
 * Holds what an opened {@link Route} provides.
 *
 * @param address where to connect, which for a tunnel is its local end
 * @param release frees whatever the route has opened, without blocking
 */
public record OpenRoute(GatewayAddress address, TransportOptions transport, Runnable release)
    implements AutoCloseable {

  /** Goes straight to the address, with the system's trust and no proxy. */
  public OpenRoute(GatewayAddress address, Runnable release) {
    this(address, TransportOptions.named(address.hostAndPort()), release);
  }

  /** Returns the gateway's name for messages. */
  public String name() {
    return transport.name();
  }

  /** Appends how to apply the failure's remedy, in the window or on the command line. */
  public ConnectFailure withAdvice(ConnectFailure failure) {
    return failure.append(transport.advice().describe(failure.remedy(), address));
  }

  /** Returns the headers that every request starts with, in a map that ignores case. */
  public Map<String, String> requestHeaders() {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.put("Host", address.hostHeader());
    all.put("User-Agent", "Wakeline");
    all.putAll(transport.headers());
    return all;
  }

  /**
   * Runs network work under a timeout, and explains its failure. The work runs on another thread,
   * because a DNS look-up has no timeout and ignores an interrupt. The caller ends abandoned work
   * by closing its socket.
   */
  public <T> T call(Duration timeout, Callable<T> work) throws ConnectFailureException {
    return call(new ProgressDeadline(timeout), work);
  }

  /** Does the same for work that restarts its deadline as it makes progress. */
  public <T> T call(ProgressDeadline deadline, Callable<T> work) throws ConnectFailureException {
    try {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      return await(BlockingExecutor.submit("request", work), deadline);
    } catch (IOException | TimeoutException | RuntimeException e) {
      throw Thread.currentThread().isInterrupted()
          ? new ConnectFailureException("The request was abandoned.")
          : new ConnectFailureException(new FailureMessages(this).explain(e));
    }
  }

  private static <T> T await(Future<T> work, ProgressDeadline deadline)
      throws IOException, TimeoutException {
    try {
      while (true) {
        try {
          return BlockingExecutor.await(work, deadline.remaining());
        } catch (TimeoutException e) {
          if (!deadline.remaining().isPositive()) {
            throw e;
          }
        }
      }
    } finally {
      work.cancel(true);
    }
  }

  @Override
  public void close() {
    release.run();
  }
}
