package wakeline.link.diagnosis;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import wakeline.link.WireProtocol;
import wakeline.loop.BlockingExecutor;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.ws.Dialer;

/** Makes one dial for a connection test, and blocks until each of its stages ends. */
public final class TrialDial implements AutoCloseable {
  private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
  private final CompletableFuture<Boolean> greeted = new CompletableFuture<>();

  private final Duration timeout;
  private final Dialer.Socket socket;
  private volatile long stageStartNanos;

  /** Starts the dial. The timeout applies to each stage, and leaves out a tunnel or a sign-in. */
  public TrialDial(Dialer dialer, WireProtocol protocol, Duration timeout) {
    this.timeout = timeout;
    socket =
        dialer.dial(
            new Dialer.Listener() {
              @Override
              public void onPreparing() {
                stageStartNanos = System.nanoTime();
              }

              @Override
              public void onOpen(@Nullable InetAddress localAddress) {
                opened.complete(true);
              }

              @Override
              public void onFrame(String text) {
                if (protocol.decode(text) instanceof WireProtocol.Greeting) {
                  greeted.complete(true);
                }
              }

              @Override
              public void onClose(ConnectFailure failure) {
                opened.completeExceptionally(new ConnectFailureException(failure));
                greeted.completeExceptionally(new ConnectFailureException(failure));
              }
            });
  }

  public String awaitOpen() throws ConnectFailureException {
    await(
        opened,
        ConnectFailure.network("The WebSocket upgrade got no answer. A proxy may be blocking it."));
    return "The WebSocket is open.";
  }

  public String awaitGreeting() throws ConnectFailureException {
    await(greeted, ConnectFailure.NEVER_READY);
    return "The gateway is ready.";
  }

  private void await(Future<?> stage, ConnectFailure timedOut) throws ConnectFailureException {
    stageStartNanos = System.nanoTime();
    Duration left = timeout;
    while (left.isPositive()) {
      try {
        BlockingExecutor.await(stage, left);
        return;
      } catch (ConnectFailureException e) {
        throw e;
      } catch (IOException interrupted) {
        throw new ConnectFailureException("The test was abandoned.");
      } catch (TimeoutException e) {
        left = timeout.minusNanos(System.nanoTime() - stageStartNanos);
      }
    }

    throw new ConnectFailureException(timedOut);
  }

  @Override
  public void close() {
    socket.abort();
  }
}
