package wakeline.rig;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;

/** One connection through a {@link FaultRelay}, touched only on that relay's thread. */
final class RelayedConnection {
  /** The conditions on the path. Times are nanoseconds on the relay's clock. */
  interface Conditions {
    long oneWayDelay();

    /** Whether the connection is cut now that this much has reached the server in one piece. */
    boolean cutsAfter(int bytes);

    /** Whether the connection is cut now that this much is about to reach the server. */
    boolean cutsBefore(int bytes);
  }

  private enum Kind {
    DATA,
    CLOSE,
    RESET
  }

  private record Packet(Kind kind, ByteBuffer bytes, long due) {}

  /** Past this backlog the sender is no longer read, so it blocks as on a real dead link. */
  private static final int BACKLOG_LIMIT = 1 << 20;

  private final SocketChannel client;
  private final SocketChannel server = SocketChannel.open();
  private final InetSocketAddress target;
  private final Conditions conditions;
  private final long handshakeDone;
  private final long dialDue;
  private final Flow toServer;
  private final Flow toClient;
  private boolean dialled;

  RelayedConnection(SocketChannel client, InetSocketAddress target, Conditions conditions, long now)
      throws IOException {
    this.client = client;
    this.target = target;
    this.conditions = conditions;
    // The kernel has already accepted, so the handshake's round trip is charged to the first bytes.
    handshakeDone = now + conditions.oneWayDelay() + conditions.oneWayDelay();
    dialDue = handshakeDone + conditions.oneWayDelay();
    toServer = new Flow(client, server);
    toClient = new Flow(server, client);
    for (SocketChannel end : new SocketChannel[] {client, server}) {
      end.configureBlocking(false);
      end.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }
  }

  void cut() {
    holdToServer(true);
    holdToClient(true);
  }

  void holdToServer(boolean held) {
    toServer.held = held;
  }

  void holdToClient(boolean held) {
    toClient.held = held;
  }

  boolean isCut() {
    return toServer.held || toClient.held;
  }

  boolean openAtClient() {
    return client.isOpen() && !toServer.ended;
  }

  boolean finished() {
    return !client.isOpen() && !server.isOpen();
  }

  void reset() {
    dialled = true;
    abort(client);
    abort(server);
  }

  /** Moves what can move, and returns when to come back if no socket stirs before then. */
  long advance(long now, ByteBuffer buffer, Selector selector) throws IOException {
    dial(now);
    toServer.read(now, buffer);
    toClient.read(now, buffer);
    toServer.deliver(now);
    toClient.deliver(now);
    if (toServer.done() && toClient.done()) {
      client.close();
      server.close();
    }
    watch(selector, client, toServer, toClient);
    watch(selector, server, toClient, toServer);
    long nextDial = dialled || toServer.held ? Long.MAX_VALUE : dialDue;
    return Math.min(nextDial, Math.min(toServer.nextDue(), toClient.nextDue()));
  }

  private void dial(long now) {
    try {
      if (!dialled && !toServer.held && now >= dialDue) {
        dialled = true;
        server.connect(target);
      }
      if (server.isConnectionPending()) {
        server.finishConnect();
      }
    } catch (IOException _) {
      toClient.end(Kind.RESET, now);
    }
  }

  private static void watch(Selector selector, SocketChannel end, Flow out, Flow in)
      throws IOException {
    if (end.isOpen()) {
      end.register(
          selector,
          (end.isConnectionPending() ? SelectionKey.OP_CONNECT : 0)
              | (out.readable() ? SelectionKey.OP_READ : 0)
              | (in.blocked && !in.held ? SelectionKey.OP_WRITE : 0));
    }
  }

  private static void abort(SocketChannel end) {
    try (end) {
      if (end.isOpen()) {
        end.setOption(StandardSocketOptions.SO_LINGER, 0);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One direction. A close or a reset queues behind the bytes, so it is held and delayed alike. */
  private final class Flow {
    private final SocketChannel from;
    private final SocketChannel to;
    private final Queue<Packet> packets = new ArrayDeque<>();
    private int backlog;
    private boolean held;
    private boolean blocked;
    private boolean ended;

    Flow(SocketChannel from, SocketChannel to) {
      this.from = from;
      this.to = to;
    }

    boolean readable() {
      return from.isConnected() && !ended && backlog < BACKLOG_LIMIT;
    }

    boolean done() {
      return ended && packets.isEmpty();
    }

    long nextDue() {
      return held || blocked || packets.isEmpty() || !to.isConnected()
          ? Long.MAX_VALUE
          : packets.element().due();
    }

    void read(long now, ByteBuffer buffer) {
      try {
        int count = readable() ? from.read(buffer.clear()) : 0;
        if (count < 0) {
          end(Kind.CLOSE, now);
        } else if (count > 0) {
          backlog += count;
          enqueue(Kind.DATA, ByteBuffer.allocate(count).put(buffer.flip()).flip(), now);
        }
      } catch (IOException _) {
        end(Kind.RESET, now);
      }
    }

    void end(Kind how, long now) {
      ended = true;
      enqueue(how, ByteBuffer.allocate(0), now);
      if (how == Kind.RESET) {
        abort(from);
      }
    }

    private void enqueue(Kind kind, ByteBuffer bytes, long now) {
      packets.add(new Packet(kind, bytes, Math.max(now, handshakeDone) + conditions.oneWayDelay()));
    }

    void deliver(long now) {
      blocked = false;
      while (nextDue() <= now) {
        Packet packet = packets.element();
        if (to.equals(server) && conditions.cutsBefore(packet.bytes().limit())) {
          cut();
          return;
        }
        try {
          switch (packet.kind()) {
            case DATA -> to.write(packet.bytes());
            case CLOSE -> to.shutdownOutput();
            case RESET -> reset();
          }
          blocked = packet.bytes().hasRemaining();
        } catch (IOException _) {
          // The receiver is gone, which the opposite flow finds out and passes on in its turn.
        }
        if (!blocked) {
          int size = packets.remove().bytes().limit();
          backlog -= size;
          if (to.equals(server) && packet.kind() == Kind.DATA && conditions.cutsAfter(size)) {
            cut();
          }
        }
      }
    }
  }
}
