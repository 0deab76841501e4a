package wakeline.link;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.net.InetAddress;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One dial's socket, as the loop sees it. The socket's callbacks come from other threads, and all
 * pass through {@link #post}.
 */
final class Generation implements Dialer.Listener {

  /** Hears from every generation, on the loop. */
  interface Owner {
    void report(LinkInput.FromSocket news);

    /** Follows the report of that same frame. */
    void received(long generation, Protocol.Inbound frame);

    /** Something came from a generation that has ended. */
    void dropped();
  }

  private final long number;
  private final Executor loop;
  private final Protocol protocol;
  private final Owner owner;
  private final Dialer.Socket socket;
  private @Nullable InetAddress localAddress;
  private JsonNode greeting = MissingNode.getInstance();
  private long lastPing;
  private boolean ended;

  /** Starts the dial. */
  Generation(long number, Executor loop, Protocol protocol, Owner owner, Dialer dialer) {
    this.number = number;
    this.loop = loop;
    this.protocol = protocol;
    this.owner = owner;
    this.socket = dialer.dial(this);
  }

  long number() {
    return number;
  }

  JsonNode greeting() {
    return greeting;
  }

  long lastPing() {
    return lastPing;
  }

  boolean send(String frame) {
    return socket.send(frame);
  }

  void ping(long ping, boolean rpc) {
    lastPing = ping;
    socket.ping(ping);
    if (rpc) {
      socket.send(protocol.ping(ping));
    }
  }

  void promote() {
    socket.promoted();
  }

  void end() {
    ended = true;
    socket.abort();
  }

  @Override
  public void preparing() {
    post(() -> report(new LinkInput.Preparing()));
  }

  @Override
  public void setback(Trouble trouble) {
    post(() -> report(new LinkInput.Setback(trouble)));
  }

  @Override
  public void opened(@Nullable InetAddress local) {
    post(
        () -> {
          localAddress = local;
          report(new LinkInput.Heard());
        });
  }

  @Override
  public void heard() {
    post(() -> report(new LinkInput.Heard()));
  }

  @Override
  public void frame(String text) {
    // Parsed here, on the socket's thread, so that a large frame cannot hold up the loop.
    Protocol.Inbound frame = protocol.decode(text);
    post(() -> receive(frame));
  }

  @Override
  public void pong(long ping) {
    post(() -> receive(new Protocol.Pong(ping)));
  }

  @Override
  public void closed(Trouble trouble) {
    post(() -> report(new LinkInput.Closed(trouble)));
  }

  /** The one place where whatever an ended generation still says is dropped. */
  private void post(Runnable task) {
    loop.execute(
        () -> {
          if (ended) {
            owner.dropped();
          } else {
            task.run();
          }
        });
  }

  private void receive(Protocol.Inbound frame) {
    report(
        switch (frame) {
          case Protocol.Greeting hello -> {
            greeting = hello.payload();
            yield new LinkInput.Ready(hello.heartbeat(), localAddress);
          }
          case Protocol.Pong(long ping) -> new LinkInput.Ponged(ping);
          case Protocol.Reply _, Protocol.Push _, Protocol.Malformed _ -> new LinkInput.Framed();
        });
    owner.received(number, frame);
  }

  private void report(LinkInput.News news) {
    owner.report(new LinkInput.FromSocket(number, news));
  }
}
