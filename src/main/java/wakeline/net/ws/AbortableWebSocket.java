package wakeline.net.ws;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.java_websocket.WebSocket;
import org.java_websocket.client.WebSocketClient;
import org.java_websocket.enums.Opcode;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.framing.CloseFrame;
import org.java_websocket.framing.Framedata;
import org.java_websocket.framing.PingFrame;
import org.java_websocket.handshake.ServerHandshake;
import org.jspecify.annotations.Nullable;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Cancellable;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.SizeLimits;
import wakeline.net.route.FailureMessages;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.TcpConnection;

/**
 * Runs one Java-WebSocket client on a raw socket that Wakeline owns. The library's close, reconnect
 * and lost-connection timer are unused, because on a dead link each blocks or leaks its threads.
 */
final class AbortableWebSocket implements Dialer.Socket {
  private static final AtomicLong SOCKETS = new AtomicLong();
  private static final int NO_STATUS = 0;
  private static final Duration PREPARING_INTERVAL = Duration.ofMillis(500);
  private static final Duration MAX_PREPARATION = Duration.ofMinutes(1);

  private final WebSocketEndpoint endpoint;
  private final Dialer.Listener listener;
  private final TcpConnection tcp = new TcpConnection();
  private volatile Cancellable reader = Cancellable.NONE;

  /** The first cause is kept, because later ones come from the teardown. */
  private final AtomicReference<@Nullable ConnectFailure> cause = new AtomicReference<>();

  /** This is null until the upgrade has succeeded. */
  private volatile @Nullable Client open;

  private volatile int upgradeStatus = NO_STATUS;
  private volatile long incomingBytes;

  AbortableWebSocket(WebSocketEndpoint endpoint, Dialer.Listener listener) {
    this.endpoint = endpoint;
    this.listener = listener;
  }

  void start() {
    reader = BlockingExecutor.start("socket-" + SOCKETS.incrementAndGet(), this::run);
  }

  @Override
  public boolean send(String frame) {
    Client client = open;
    return client != null && write(() -> client.send(frame));
  }

  @Override
  public boolean sendPart(String part, boolean last) {
    Client client = open;
    return client != null
        && write(() -> client.sendFragmentedFrame(Opcode.TEXT, UTF_8.encode(part), last));
  }

  @Override
  public void ping(long number) {
    Client client = open;
    if (client != null) {
      var ping = new PingFrame();
      ping.setPayload(ByteBuffer.allocate(Long.BYTES).putLong(0, number));
      write(() -> client.sendFrame(ping));
    }
  }

  @Override
  public long incomingBytes() {
    return incomingBytes;
  }

  private void onBytes(long soFar) {
    incomingBytes = soFar;
    listener.onBytes();
  }

  @Override
  public void abort() {
    tcp.abort();
    reader.cancel();
  }

  private static boolean write(Runnable write) {
    try {
      write.run();
      return true;
    } catch (WebsocketNotConnectedException e) {
      return false;
    }
  }

  private void run() {
    Cancellable reporter = BlockingExecutor.start("dial-progress", this::reportPreparing);
    try (OpenRoute openRoute = endpoint.route().open()) {
      WebSocketEndpoint.Upgrade upgrade = endpoint.upgrade(openRoute);
      reporter.cancel();
      connectAndRead(openRoute, upgrade);
      listener.onClose(explain(openRoute));
    } catch (ConnectFailureException e) {
      listener.onClose(e.failure());
    } finally {
      reporter.cancel();
    }
  }

  /** Keeps a slow tunnel or sign-in from using up the dial's deadline, but not for ever. */
  private void reportPreparing() {
    try {
      for (long left = MAX_PREPARATION.dividedBy(PREPARING_INTERVAL); left > 0; left--) {
        Thread.sleep(PREPARING_INTERVAL);
        listener.onPreparing();
      }
    } catch (InterruptedException prepared) {
      // The dial's own deadline runs from here.
    }
  }

  private void connectAndRead(OpenRoute openRoute, WebSocketEndpoint.Upgrade upgrade) {
    try {
      var client = new Client(tcp.connect(openRoute), openRoute, upgrade);
      try {
        client.run();
      } catch (OutOfMemoryError e) {
        // The frame's buffers go with this socket, and whoever asked for it will not ask again.
        fail(SizeLimits.OUT_OF_MEMORY);
      } finally {
        tcp.abort();
        // This stops the library's writer thread.
        client.closeConnection(CloseFrame.ABNORMAL_CLOSE, "");
      }
    } catch (IOException | RuntimeException e) {
      fail(new FailureMessages(openRoute).explain(e));
    }
  }

  private ConnectFailure explain(OpenRoute openRoute) {
    if (open == null && upgradeStatus == LimitedWebSocketDraft.NOT_HTTP) {
      return new FailureMessages(openRoute).notHttp();
    }
    if (open == null && upgradeStatus != NO_STATUS) {
      return endpoint.explainRefusal(openRoute, upgradeStatus);
    }
    ConnectFailure known = cause.get();
    return known != null ? known : new FailureMessages(openRoute).broken();
  }

  private static ConnectFailure violation(int closeCode) {
    return closeCode == CloseFrame.TOOBIG
        ? SizeLimits.TOO_LARGE
        : ConnectFailure.network(
            "The gateway broke the WebSocket protocol (code " + closeCode + ").");
  }

  private void fail(ConnectFailure failure) {
    cause.compareAndSet(null, failure);
    tcp.abort();
  }

  private final class Client extends WebSocketClient {
    private final FailureMessages messages;

    // The other way to supply a socket is a SocketFactory with four methods that are never called.
    @SuppressWarnings("deprecation")
    Client(Socket connected, OpenRoute openRoute, WebSocketEndpoint.Upgrade upgrade) {
      super(
          openRoute.address().webSocket(upgrade.path()),
          new LimitedWebSocketDraft(
              upgrade.subprotocols(),
              status -> upgradeStatus = status,
              AbortableWebSocket.this::onBytes),
          openRoute.requestHeaders());
      messages = new FailureMessages(openRoute);
      setSocket(connected);
      setTcpNoDelay(true);
      setDaemon(true);
      setConnectionLostTimeout(0);
    }

    @Override
    public void onOpen(ServerHandshake handshake) {
      open = this;
      listener.onOpen(getSocket().getLocalAddress());
    }

    @Override
    public void onMessage(String text) {
      listener.onFrame(text);
      incomingBytes = 0;
    }

    @Override
    public void onMessage(ByteBuffer binary) {
      // No gateway sends binary frames. An empty text is reported as malformed and skipped.
      listener.onFrame("");
    }

    @Override
    public void onWebsocketPing(WebSocket connection, Framedata ping) {
      listener.onPong(Dialer.NO_PING);
      super.onWebsocketPing(connection, ping);
    }

    @Override
    public void onWebsocketPong(WebSocket connection, Framedata pong) {
      ByteBuffer payload = pong.getPayloadData();
      listener.onPong(payload.remaining() == Long.BYTES ? payload.getLong() : Dialer.NO_PING);
    }

    @Override
    public void onCloseInitiated(int code, @Nullable String reason) {
      fail(violation(code));
    }

    @Override
    public void onClosing(int code, @Nullable String reason, boolean remote) {
      fail(
          ConnectFailure.network(
              code == CloseFrame.SERVICE_RESTART || code == CloseFrame.GOING_AWAY
                  ? "The gateway is shutting down or restarting."
                  : "The gateway closed the connection (code " + code + ")."));
    }

    @Override
    public void onClose(int code, @Nullable String reason, boolean remote) {
      // The library may get here on its writer thread; this makes the reader return too.
      tcp.abort();
    }

    @Override
    public void onError(Exception e) {
      fail(
          e instanceof InvalidDataException invalid
              ? violation(invalid.getCloseCode())
              : messages.explain(e));
    }
  }
}
