package wakeline.link;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailure;
import wakeline.net.ws.Dialer;

/**
 * Connects one dial's socket to the loop. The socket's callbacks come from other threads, and all
 * pass through {@link #post}.
 */
final class SocketSession implements Dialer.Listener {

  /** Receives the events of every session, on the loop. */
  interface Owner {
    void report(LinkInput.FromSocket news);

    /** This runs after the same frame has been passed to {@link #report}. */
    void onFrame(long generation, WireProtocol.Inbound frame);

    void onWrite(int bytes);

    /** A part of a large frame has arrived, in either direction. */
    void onTransferProgress();

    /** An event came from a session that has ended. */
    void onStaleEvent();
  }

  private final long generation;
  private final Loop loop;
  private final WireProtocol protocol;
  private final Owner owner;
  private final Dialer.Socket socket;
  private final FrameWriter writer;
  private @Nullable InetAddress localAddress;
  private JsonNode greeting = MissingNode.getInstance();
  private long lastPing;
  private boolean ended;

  /** Starts the dial. */
  SocketSession(long generation, Loop loop, WireProtocol protocol, Owner owner, Dialer dialer) {
    this.generation = generation;
    this.loop = loop;
    this.protocol = protocol;
    this.owner = owner;
    this.socket = dialer.dial(this);
    this.writer = new FrameWriter(loop, socket, owner::onWrite);
  }

  long generation() {
    return generation;
  }

  JsonNode greeting() {
    return greeting;
  }

  long lastPing() {
    return lastPing;
  }

  long incomingBytes() {
    return socket.incomingBytes();
  }

  boolean send(String frame) {
    return writer.send(frame);
  }

  /** Returns whether a new frame would have to wait behind a large one. */
  boolean isWriting() {
    return writer.isBusy();
  }

  void ping(long ping, boolean rpc) {
    lastPing = ping;
    socket.ping(ping);
    // No text may go between the parts of a frame.
    if (rpc && !isWriting()) {
      socket.send(protocol.ping(ping));
    }
  }

  void promote() {
    socket.onPromoted();
  }

  void end() {
    ended = true;
    socket.abort();
  }

  @Override
  public void onPreparing() {
    post(() -> report(new LinkInput.Preparing()));
  }

  @Override
  public void onPartialFailure(ConnectFailure failure) {
    post(() -> report(new LinkInput.PartialFailure(failure)));
  }

  @Override
  public void onOpen(@Nullable InetAddress local) {
    post(
        () -> {
          localAddress = local;
          report(new LinkInput.BytesReceived());
        });
  }

  @Override
  public void onBytes() {
    post(
        () -> {
          owner.onTransferProgress();
          report(new LinkInput.BytesReceived());
        });
  }

  @Override
  public void onFrame(String text) {
    // The socket's thread parses the frame, so that a large one cannot hold up the loop.
    WireProtocol.Inbound frame = protocol.decode(text);
    post(() -> receive(frame));
  }

  @Override
  public void onPong(long ping) {
    post(
        () -> {
          if (writer.onPong(ping)) {
            owner.onTransferProgress();
          }
          receive(new WireProtocol.Pong(ping));
        });
  }

  @Override
  public void onClose(ConnectFailure failure) {
    post(() -> report(new LinkInput.Closed(failure)));
  }

  /** This is the one place that drops the events of an ended session. */
  private void post(Runnable task) {
    loop.execute(
        () -> {
          if (ended) {
            owner.onStaleEvent();
          } else {
            task.run();
          }
        });
  }

  private void receive(WireProtocol.Inbound frame) {
    report(
        switch (frame) {
          case WireProtocol.Greeting hello -> {
            greeting = hello.payload();
            yield new LinkInput.Ready(hello.heartbeat(), localAddress);
          }
          case WireProtocol.Pong(long ping) -> new LinkInput.PongReceived(ping);
          case WireProtocol.Reply _, WireProtocol.Push _, WireProtocol.Malformed _ ->
              new LinkInput.FrameReceived();
        });
    owner.onFrame(generation, frame);
  }

  private void report(LinkInput.SocketEvent event) {
    owner.report(new LinkInput.FromSocket(generation, event));
  }
}
