package wakeline.rig;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * A TCP relay that breaks connections on command, shapes the link and counts what crosses it. A
 * fault is in force when its method returns.
 *
 * <p>A cut is silent: bytes, closes and resets are held back and neither side is told. The kernel
 * still acknowledges what is sent, as behind a tunnel or a proxy, so TCP's own timeouts never fire.
 */
public final class FaultRelay implements AutoCloseable {
  /** Bytes that arrived in one piece. Connections are numbered from 1. */
  public record Chunk(int connection, boolean toServer, ByteBuffer bytes) {}

  private interface Change {
    void apply() throws IOException;
  }

  private final InetSocketAddress target;
  private final ReservedPort port;
  private final Selector selector = Selector.open();
  private final Queue<Runnable> changes = new ConcurrentLinkedQueue<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private final Thread thread =
      Thread.ofPlatform().name("fault-relay").daemon().unstarted(this::run);
  private final long origin = System.nanoTime();
  private volatile boolean closing;

  // Owned by the relay's thread.
  private final List<RelayedConnection> connections = new ArrayList<>();
  private final CurrentConditions conditions = new CurrentConditions();
  private ServerSocketChannel listener;
  private boolean offline;
  private int accepted;

  private FaultRelay(InetSocketAddress target, InetAddress bind, int bindPort) throws IOException {
    this.target = target;
    port = new ReservedPort(bind, bindPort);
    listen();
  }

  /** A relay on 127.0.0.1 in front of the host and port of {@code target}. */
  public static FaultRelay start(URI target) throws IOException {
    return start(target, InetAddress.ofLiteral("127.0.0.1"));
  }

  public static FaultRelay start(URI target, InetAddress bind) throws IOException {
    return start(target, bind, 0);
  }

  /** The same on a chosen port, or on any for 0. */
  public static FaultRelay start(URI target, InetAddress bind, int port) throws IOException {
    var relay =
        new FaultRelay(new InetSocketAddress(target.getHost(), target.getPort()), bind, port);
    relay.thread.start();
    return relay;
  }

  /** The {@code http} address to use in place of the target's. */
  public URI url() {
    return port.url();
  }

  /** Black-holes the connections that are open now. New ones work. */
  public void cut() {
    forEach(RelayedConnection::cut);
  }

  /** Black-holes only what the clients that are connected now send. */
  public void cutToServer() {
    forEach(connection -> connection.holdToServer(true));
  }

  /** Black-holes only what the server sends to the clients that are connected now. */
  public void cutToClient() {
    forEach(connection -> connection.holdToClient(true));
  }

  /**
   * Cuts the next connection to forward at least {@code bytes} to the server in one chunk, just
   * after that chunk: the request arrives and its reply is lost. The result completes at the cut.
   */
  public CompletableFuture<Void> cutAfterRequest(int bytes) {
    var sprung = new CompletableFuture<Void>();
    change(
        () -> {
          conditions.trapSize = bytes;
          conditions.trap = sprung;
        });
    return sprung;
  }

  /**
   * Cuts the next connection whose client sends a chunk of such a size, and holds that chunk back.
   * The result completes at the cut.
   */
  public CompletableFuture<Void> cutBeforeRequest(IntPredicate bytes) {
    var sprung = new CompletableFuture<Void>();
    change(() -> conditions.holdsBack = size -> bytes.test(size) && sprung.complete(null));
    return sprung;
  }

  /** While offline, open and new connections are cut. Coming back mends none of them. */
  public void offline(boolean offline) {
    change(
        () -> {
          this.offline = offline;
          if (offline) {
            connections.forEach(RelayedConnection::cut);
          }
        });
  }

  /** Mends every cut connection and delivers, late, all that it held back. */
  public void release() {
    forEach(
        connection -> {
          connection.holdToServer(false);
          connection.holdToClient(false);
        });
  }

  /** While refusing, nothing listens on the port. Open connections are unaffected. */
  public void refuse(boolean refuse) {
    change(
        () -> {
          if (refuse) {
            listener.close();
          } else if (!listener.isOpen()) {
            listen();
          }
        });
  }

  /** Resets both ends of every connection, and drops what cuts held back. */
  public void reset() {
    forEach(RelayedConnection::reset);
  }

  /** Resets only the connections that are cut, so that what they held back never arrives. */
  public void resetCut() {
    change(
        () ->
            connections.stream()
                .filter(RelayedConnection::isCut)
                .forEach(RelayedConnection::reset));
  }

  /**
   * Delays all traffic, in order, so that a round trip takes {@code roundTrip} give or take up to
   * {@code jitter}. A new connection pays one more round trip for its handshake.
   */
  public void latency(Duration roundTrip, Duration jitter) {
    shape(LinkShape.LOOPBACK.withRoundTrip(roundTrip, jitter));
  }

  /**
   * Gives the link this shape, for open connections too. A large transfer fills the shared buffer,
   * and so delays every other connection's bytes and handshake.
   */
  public void shape(LinkShape shape) {
    change(
        () -> {
          conditions.toServer.shape(shape, now());
          conditions.toClient.shape(shape, now());
        });
  }

  /** Returns the totals so far. Bytes that a cut holds back have not crossed. */
  public Traffic traffic() {
    return onRelayThread(
        () -> new Traffic(conditions.bytesToServer, conditions.bytesToClient, accepted));
  }

  /** Reports every chunk from now on, on the relay's thread. */
  public void setListener(Consumer<Chunk> listener) {
    change(() -> conditions.listener = listener);
  }

  /** How many connections clients have made so far. */
  public int acceptedConnections() {
    return onRelayThread(() -> accepted);
  }

  /** How many connections, cut or not, their clients still hold open. */
  public int openConnections() {
    return onRelayThread(
        () -> (int) connections.stream().filter(RelayedConnection::openAtClient).count());
  }

  @Override
  public void close() {
    closing = true;
    selector.wakeup();
    try {
      thread.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** A listener runs on the relay's thread, and its fault applies before the next byte moves. */
  private void forEach(Consumer<RelayedConnection> fault) {
    if (Thread.currentThread().equals(thread)) {
      connections.forEach(fault);
    } else {
      change(() -> connections.forEach(fault));
    }
  }

  private void change(Change change) {
    onRelayThread(
        () -> {
          change.apply();
          // A registered channel's close reaches the kernel only at the next selection.
          return selector.selectNow(_ -> {});
        });
  }

  private <T> T onRelayThread(Callable<T> task) {
    var result = new CompletableFuture<T>();
    changes.add(
        () -> {
          try {
            result.complete(task.call());
          } catch (Exception e) {
            result.completeExceptionally(e);
          }
        });
    selector.wakeup();
    CompletableFuture.anyOf(result, stopped).join();
    result.completeExceptionally(new IllegalStateException("The relay is closed"));
    return result.join();
  }

  private void listen() throws IOException {
    listener = ServerSocketChannel.open();
    listener.setOption(StandardSocketOptions.SO_REUSEADDR, true);
    listener.bind(port.address(), 512).configureBlocking(false);
    listener.register(selector, SelectionKey.OP_ACCEPT);
  }

  private void run() {
    ByteBuffer buffer = ByteBuffer.allocate(64 * 1024);
    try (port;
        selector) {
      try {
        while (!closing) {
          turn(buffer);
        }
      } finally {
        connections.forEach(RelayedConnection::reset);
        listener.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      stopped.complete(null);
    }
  }

  private void turn(ByteBuffer buffer) throws IOException {
    // Accepting after the poll means that a change covers every connect that returned before it.
    Runnable change = changes.poll();
    accept();
    if (change != null) {
      change.run();
    }
    connections.forEach(connection -> connection.read(now(), buffer));
    fill(conditions.toServer);
    fill(conditions.toClient);
    long due = Long.MAX_VALUE;
    for (RelayedConnection connection : connections) {
      due = Math.min(due, connection.deliver(now(), selector));
    }
    connections.removeIf(RelayedConnection::finished);
    if (changes.isEmpty() && !closing) {
      selector.select(_ -> {}, Math.max(1, Math.ceilDiv(due - now(), 1_000_000)));
    }
  }

  /** Takes one segment from each connection in turn, so that they share the link equally. */
  private void fill(Bottleneck direction) {
    boolean sent = true;
    while (sent && direction.roomAt() <= now()) {
      sent = false;
      for (RelayedConnection connection : connections) {
        sent |= connection.sendSegment(direction, now());
      }
    }
  }

  private void accept() throws IOException {
    SocketChannel client;
    while (listener.isOpen() && (client = listener.accept()) != null) {
      var connection = new RelayedConnection(++accepted, client, target, conditions, now());
      if (offline) {
        connection.cut();
      }
      connections.add(connection);
    }
  }

  private long now() {
    return System.nanoTime() - origin;
  }

  private static final class CurrentConditions implements RelayedConnection.Conditions {
    private final Bottleneck toServer = new Bottleneck(1);
    private final Bottleneck toClient = new Bottleneck(2);
    private long bytesToServer;
    private long bytesToClient;
    private Consumer<Chunk> listener = _ -> {};
    private int trapSize;
    private IntPredicate holdsBack = _ -> false;
    private CompletableFuture<Void> trap = CompletableFuture.completedFuture(null);

    @Override
    public Bottleneck toServer() {
      return toServer;
    }

    @Override
    public Bottleneck toClient() {
      return toClient;
    }

    @Override
    public void onArrival(Chunk chunk) {
      if (chunk.toServer()) {
        bytesToServer += chunk.bytes().remaining();
      } else {
        bytesToClient += chunk.bytes().remaining();
      }
      listener.accept(chunk);
    }

    @Override
    public boolean cutsAfter(int bytes) {
      return bytes >= trapSize && trap.complete(null);
    }

    @Override
    public boolean cutsBefore(int bytes) {
      return holdsBack.test(bytes);
    }
  }
}
