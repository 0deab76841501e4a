package wakeline.demo.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.java_websocket.WebSocket;
import org.java_websocket.WebSocketAdapter;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.framing.CloseFrame;
import org.java_websocket.handshake.Handshakedata;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.demo.chat.Peer;
import wakeline.demo.chat.RpcDispatcher;
import wakeline.loop.Cancellable;

/**
 * The server side of one WebSocket. The library's engine runs on the gateway's loop, so a frozen
 * loop answers no upgrade and no ping frame. The library's own server would answer both from its
 * threads, and cannot share a port or refuse with a 403.
 */
final class ClientSocket extends WebSocketAdapter {
  private static final Logger LOG = LoggerFactory.getLogger(ClientSocket.class);
  private static final int MAX_FRAME_BYTES = 16 << 20;
  private static final int MAX_QUEUED_FRAMES = 16_384;
  private static final Duration SILENCE_TIMEOUT = Duration.ofSeconds(20);

  private final WebSocketImpl engine =
      new WebSocketImpl(this, List.of(new Draft_6455(List.of(), MAX_FRAME_BYTES)));
  private final Peer peer = new Peer(this::send);
  private final CountDownLatch flushed = new CountDownLatch(1);
  private final CuttableSocket connection;
  private final GatewayLoop loop;
  private final RpcDispatcher rpc;
  private Duration lastInbound = Duration.ZERO;
  private Cancellable silenceCheck = Cancellable.NONE;

  ClientSocket(CuttableSocket connection, GatewayLoop loop, RpcDispatcher rpc) {
    this.connection = connection;
    this.loop = loop;
    this.rpc = rpc;
  }

  /** Feeds the engine, starting with the upgrade request, until the connection ends. */
  void readAll(byte[] head) throws IOException, InterruptedException {
    try {
      for (byte[] bytes = head; ; bytes = connection.read()) {
        ByteBuffer inbound = ByteBuffer.wrap(bytes);
        loop.await(
            () -> {
              lastInbound = loop.elapsed();
              engine.decode(inbound);
            });
      }
    } finally {
      if (!connection.isCut()) {
        loop.execute(this::end);
      }
    }
  }

  /** Writes what the engine queues, up to the empty buffer that {@link #end} puts last. */
  void writeAll() throws IOException, InterruptedException {
    try {
      for (ByteBuffer frame = engine.outQueue.take();
          frame.hasRemaining();
          frame = engine.outQueue.take()) {
        byte[] bytes = new byte[frame.remaining()];
        frame.get(bytes);
        connection.write(bytes);
      }
    } finally {
      connection.hangUp();
      flushed.countDown();
    }
  }

  void closeForRestart() {
    engine.close(CloseFrame.SERVICE_RESTART);
  }

  /** Waits for the last frame to be written, and returns false on a timeout. */
  boolean awaitFlush(Duration timeout) throws InterruptedException {
    return flushed.await(timeout.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void send(ObjectNode frame) {
    if (engine.outQueue.size() > MAX_QUEUED_FRAMES) {
      engine.close(CloseFrame.UNEXPECTED_CONDITION);
    } else if (engine.isOpen()) {
      engine.send(frame.toString());
    }
  }

  /** Pings a silent client, and closes one that stays silent. Nothing else ends a cut socket. */
  private void checkSilence(boolean pinged) {
    boolean silent = loop.elapsed().minus(lastInbound).compareTo(SILENCE_TIMEOUT) >= 0;
    if (silent && pinged) {
      engine.close(CloseFrame.UNEXPECTED_CONDITION, "keepalive ping timeout");
    } else if (engine.isOpen()) {
      if (silent) {
        engine.sendPing();
      }
      silenceCheck = loop.schedule(SILENCE_TIMEOUT, () -> checkSilence(silent));
    }
  }

  private void end() {
    silenceCheck.cancel();
    engine.outQueue.add(ByteBuffer.allocate(0));
    rpc.disconnected(peer);
  }

  @Override
  public void onWebsocketOpen(WebSocket socket, Handshakedata handshake) {
    rpc.connected(peer);
    checkSilence(false);
  }

  @Override
  public void onWebsocketMessage(WebSocket socket, String text) {
    rpc.received(peer, text);
  }

  @Override
  public void onWebsocketMessage(WebSocket socket, ByteBuffer binary) {
    engine.close(CloseFrame.REFUSE, "text frames only");
  }

  @Override
  public void onWebsocketClosing(WebSocket socket, int code, String reason, boolean remote) {
    // A send can cause this, in the middle of a session's work.
    loop.execute(this::end);
  }

  @Override
  public void onWebsocketClose(WebSocket socket, int code, String reason, boolean remote) {
    loop.execute(this::end);
  }

  @Override
  public void onWebsocketError(WebSocket socket, Exception error) {
    LOG.warn("A socket of the demo gateway failed: {}", error.getClass().getName());
  }

  @Override
  public void onWebsocketCloseInitiated(WebSocket socket, int code, String reason) {}

  @Override
  public void onWriteDemand(WebSocket socket) {}

  @Override
  public @Nullable InetSocketAddress getLocalSocketAddress(WebSocket socket) {
    return null;
  }

  @Override
  public @Nullable InetSocketAddress getRemoteSocketAddress(WebSocket socket) {
    return null;
  }
}
