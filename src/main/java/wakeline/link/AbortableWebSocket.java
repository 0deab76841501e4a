package wakeline.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.java_websocket.WebSocket;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.client.WebSocketClient;
import org.java_websocket.enums.Opcode;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.framing.CloseFrame;
import org.java_websocket.framing.Framedata;
import org.java_websocket.framing.PingFrame;
import org.java_websocket.handshake.ServerHandshake;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One Java-WebSocket client on a raw socket that we own. The library's close, reconnect and
 * lost-connection timer are all unused: on a dead link each of them blocks or leaks its threads.
 */
final class AbortableWebSocket implements Dialer.Socket {
  private static final Logger LOG = LoggerFactory.getLogger(AbortableWebSocket.class);
  private static final int NO_STATUS = 0;
  private static final Duration ASK_EVERY = Duration.ofMillis(500);
  private static final Duration LONGEST_PREPARATION = Duration.ofMinutes(1);

  private final Entrance entrance;
  private final Dialer.Listener listener;
  private final Tcp tcp = new Tcp();
  private final Thread reader;

  /** The first cause wins; what follows it is only the teardown. */
  private final AtomicReference<@Nullable Trouble> cause = new AtomicReference<>();

  /** Set once the upgrade has succeeded. */
  private volatile @Nullable Client open;

  private volatile int upgradeStatus = NO_STATUS;

  AbortableWebSocket(Entrance entrance, Dialer.Listener listener) {
    this.entrance = entrance;
    this.listener = listener;
    this.reader = Thread.ofPlatform().name("wakeline-socket").daemon().unstarted(this::run);
  }

  void start() {
    reader.start();
  }

  @Override
  public boolean send(String frame) {
    Client client = open;
    if (client == null) {
      return false;
    }
    if (client.queuedBytes() + frame.getBytes(UTF_8).length > Limits.QUEUED_BYTES) {
      LOG.warn("refused a frame: the socket's send queue is limited to 32 MiB");
      return false;
    }
    return write(() -> client.send(frame));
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
  public void abort() {
    tcp.abort();
    reader.interrupt();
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
    Thread asking = Thread.ofVirtual().start(this::askForTime);
    try (Passage passage = entrance.route().open()) {
      Entrance.Upgrade upgrade = entrance.upgrade(passage);
      asking.interrupt();
      converse(passage, upgrade);
      listener.closed(explain(passage));
    } catch (TroubleException e) {
      listener.closed(e.trouble());
    } finally {
      asking.interrupt();
    }
  }

  /** Keeps a slow tunnel or sign-in from using up the dial's deadline, but not for ever. */
  private void askForTime() {
    try {
      for (long left = LONGEST_PREPARATION.dividedBy(ASK_EVERY); left > 0; left--) {
        Thread.sleep(ASK_EVERY);
        listener.preparing();
      }
    } catch (InterruptedException prepared) {
      // The dial's own deadline runs from here.
    }
  }

  private void converse(Passage passage, Entrance.Upgrade upgrade) {
    try {
      var client = new Client(tcp.connect(passage), passage, upgrade);
      try {
        client.run();
      } catch (OutOfMemoryError e) {
        // The frame's buffers go with this socket, and whoever asked for it will not ask again.
        end(Limits.OUT_OF_MEMORY);
      } finally {
        tcp.abort();
        // Stops the library's writer thread.
        client.closeConnection(CloseFrame.ABNORMAL_CLOSE, "");
      }
    } catch (IOException | RuntimeException e) {
      end(new Failures(passage).explain(e));
    }
  }

  private Trouble explain(Passage passage) {
    if (open == null && upgradeStatus == WatchedDraft.NOT_HTTP) {
      return new Failures(passage).notHttp();
    }
    if (open == null && upgradeStatus != NO_STATUS) {
      return entrance.explainRefusal(passage, upgradeStatus);
    }
    Trouble known = cause.get();
    return known != null ? known : new Failures(passage).broken();
  }

  private static Trouble violation(int closeCode) {
    return closeCode == CloseFrame.TOOBIG
        ? Limits.TOO_LARGE
        : Trouble.network("The gateway broke the WebSocket protocol (code " + closeCode + ").");
  }

  private void end(Trouble trouble) {
    cause.compareAndSet(null, trouble);
    tcp.abort();
  }

  private final class Client extends WebSocketClient {
    private final Failures failures;

    // The other way to supply a socket is a SocketFactory with four methods that are never called.
    @SuppressWarnings("deprecation")
    Client(Socket connected, Passage passage, Entrance.Upgrade upgrade) {
      super(
          passage.address().webSocket(upgrade.path()),
          new WatchedDraft(
              upgrade.subprotocols(), status -> upgradeStatus = status, listener::heard),
          passage.requestHeaders());
      failures = new Failures(passage);
      setSocket(connected);
      setTcpNoDelay(true);
      setDaemon(true);
      setConnectionLostTimeout(0);
    }

    long queuedBytes() {
      return ((WebSocketImpl) getConnection())
          .outQueue.stream().mapToLong(ByteBuffer::remaining).sum();
    }

    @Override
    public void onOpen(ServerHandshake handshake) {
      open = this;
      listener.opened(getSocket().getLocalAddress());
    }

    @Override
    public void onMessage(String text) {
      listener.frame(text);
    }

    @Override
    public void onMessage(ByteBuffer binary) {
      // No gateway sends these; as text that is no frame, it is reported and skipped.
      listener.frame("");
    }

    @Override
    public void onWebsocketPing(WebSocket connection, Framedata ping) {
      listener.heard();
      super.onWebsocketPing(connection, ping);
    }

    @Override
    public void onWebsocketPong(WebSocket connection, Framedata pong) {
      ByteBuffer payload = pong.getPayloadData();
      if (payload.remaining() == Long.BYTES) {
        listener.pong(payload.getLong());
      } else {
        listener.heard();
      }
    }

    @Override
    public void onCloseInitiated(int code, @Nullable String reason) {
      end(violation(code));
    }

    @Override
    public void onClosing(int code, @Nullable String reason, boolean remote) {
      end(
          Trouble.network(
              code == CloseFrame.SERVICE_RESTART || code == CloseFrame.GOING_AWAY
                  ? "The gateway is shutting down or restarting."
                  : "The gateway closed the link (code " + code + ")."));
    }

    @Override
    public void onClose(int code, @Nullable String reason, boolean remote) {
      // The library may get here on its writer thread; this makes the reader return too.
      tcp.abort();
    }

    @Override
    public void onError(Exception e) {
      end(
          e instanceof InvalidDataException invalid
              ? violation(invalid.getCloseCode())
              : failures.explain(e));
    }
  }
}
