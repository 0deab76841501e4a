package wakeline.link;

import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.ws.Dialer;

/** One dial, followed from a thread that may block. It sends no frame. */
public final class TrialDial implements AutoCloseable {
  private final BlockingQueue<LinkInput.SocketEvent> events = new LinkedBlockingQueue<>();
  private final Duration timeout;
  private final Dialer.Socket socket;

  /** Starts the dial. The deadline is for each wait, not counting a tunnel or a sign-in. */
  public TrialDial(Dialer dialer, WireProtocol protocol, Duration timeout) {
    this.timeout = timeout;
    socket =
        dialer.dial(
            new Dialer.Listener() {
              @Override
              public void onPreparing() {
                events.add(new LinkInput.Preparing());
              }

              @Override
              public void onOpen(@Nullable InetAddress localAddress) {
                events.add(new LinkInput.BytesReceived());
              }

              @Override
              public void onBytes() {}

              @Override
              public void onFrame(String text) {
                if (protocol.decode(text) instanceof WireProtocol.Greeting hello) {
                  events.add(new LinkInput.Ready(hello.heartbeat(), null));
                }
              }

              @Override
              public void onPong(long number) {}

              @Override
              public void onClose(ConnectFailure failure) {
                events.add(new LinkInput.Closed(failure));
              }
            });
  }

  public String awaitOpen() throws ConnectFailureException {
    await(
        LinkInput.BytesReceived.class,
        ConnectFailure.network("The WebSocket upgrade got no answer. A proxy may be blocking it."));
    return "The WebSocket is open.";
  }

  /** Follows {@link #awaitOpen}. */
  public String awaitGreeting() throws ConnectFailureException {
    await(LinkInput.Ready.class, ConnectFailure.NEVER_READY);
    return "The gateway is ready.";
  }

  private void await(Class<? extends LinkInput.SocketEvent> wanted, ConnectFailure overdue)
      throws ConnectFailureException {
    try {
      LinkInput.SocketEvent next;
      do {
        next = events.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
        if (next == null) {
          throw new ConnectFailureException(overdue);
        }
        if (next instanceof LinkInput.Closed(ConnectFailure failure)) {
          throw new ConnectFailureException(failure);
        }
      } while (!wanted.isInstance(next));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ConnectFailureException(ConnectFailure.network("The test was abandoned."));
    }
  }

  @Override
  public void close() {
    socket.abort();
  }
}
