package wakeline.link;

import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One dial, followed from a thread that may block. It sends no frame. */
public final class TrialDial implements AutoCloseable {
  private final BlockingQueue<LinkInput.News> news = new LinkedBlockingQueue<>();
  private final Duration deadline;
  private final Dialer.Socket socket;

  /** Starts the dial. The deadline is for each wait, not counting a tunnel or a sign-in. */
  public TrialDial(Dialer dialer, Protocol protocol, Duration deadline) {
    this.deadline = deadline;
    socket =
        dialer.dial(
            new Dialer.Listener() {
              @Override
              public void preparing() {
                news.add(new LinkInput.Preparing());
              }

              @Override
              public void opened(@Nullable InetAddress localAddress) {
                news.add(new LinkInput.Heard());
              }

              @Override
              public void heard() {}

              @Override
              public void frame(String text) {
                if (protocol.decode(text) instanceof Protocol.Greeting hello) {
                  news.add(new LinkInput.Ready(hello.heartbeat(), null));
                }
              }

              @Override
              public void pong(long number) {}

              @Override
              public void closed(Trouble trouble) {
                news.add(new LinkInput.Closed(trouble));
              }
            });
  }

  public String awaitOpen() throws TroubleException {
    await(
        LinkInput.Heard.class,
        Trouble.network("The WebSocket upgrade got no answer. A proxy may be blocking it."));
    return "The WebSocket is open.";
  }

  /** Follows {@link #awaitOpen}. */
  public String awaitGreeting() throws TroubleException {
    await(LinkInput.Ready.class, Trouble.NEVER_READY);
    return "The gateway is ready.";
  }

  private void await(Class<? extends LinkInput.News> wanted, Trouble overdue)
      throws TroubleException {
    try {
      LinkInput.News next;
      do {
        next = news.poll(deadline.toMillis(), TimeUnit.MILLISECONDS);
        if (next == null) {
          throw new TroubleException(overdue);
        }
        if (next instanceof LinkInput.Closed(Trouble trouble)) {
          throw new TroubleException(trouble);
        }
      } while (!wanted.isInstance(next));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new TroubleException(Trouble.network("The test was abandoned."));
    }
  }

  @Override
  public void close() {
    socket.abort();
  }
}
