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
    Bottleneck toServer();

    Bottleneck toClient();

    /** Reports bytes that have reached the far end of the link. */
    void onArrival(FaultRelay.Chunk chunk);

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

  private record Unsent(Kind kind, ByteBuffer bytes) {}

  private record Packet(Kind kind, ByteBuffer bytes, long due) {}

  /** Past this backlog the sender is no longer read, so it blocks as on a real dead link. */
  private static final int BACKLOG_LIMIT = 1 << 20;

  private final int number;
  private final SocketChannel client;
  private final SocketChannel server = SocketChannel.open();
  private final InetSocketAddress target;
  private final Conditions conditions;
  private final long handshakeDone;
  private final long dialDue;
  private final Flow toServer;
  private final Flow toClient;
  private boolean dialled;

  RelayedConnection(
      int number, SocketChannel client, InetSocketAddress target, Conditions conditions, long now)
      throws IOException {
    this.number = number;
    this.client = client;
    this.target = target;
    this.conditions = conditions;
    // The kernel has already accepted, so the handshake's round trip is charged to the first bytes.
    handshakeDone =
        conditions
            .toClient()
            .handshakeArrival(conditions.toServer().handshakeArrival(now, now), now);
    dialDue = conditions.toServer().handshakeArrival(handshakeDone, now);
    toServer = new Flow(client, server, conditions.toServer());
    toClient = new Flow(server, client, conditions.toClient());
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

  void read(long now, ByteBuffer buffer) {
    dial(now);
    toServer.read(buffer);
    toClient.read(buffer);
  }

  /** Puts one segment into that direction's queue, and returns whether there was one. */
  boolean sendSegment(Bottleneck direction, long now) {
    return (direction.equals(toServer.link) ? toServer : toClient).sendSegment(now);
  }

  /** Delivers what is due, and returns when to come back if no socket stirs before then. */
  long deliver(long now, Selector selector) throws IOException {
    toServer.deliver(now);
    toClient.deliver(now);
    if (toServer.done() && toClient.done()) {
      client.close();
      server.close();
    }
    watch(selector, client, toServer, toClient);
    watch(selector, server, toClient, toServer);
    long nextDial = dialled || toServer.held ? Long.MAX_VALUE : dialDue;
    long nextSend = Math.min(toServer.nextSend(), toClient.nextSend());
    return Math.min(Math.min(nextDial, nextSend), Math.min(toServer.nextDue(), toClient.nextDue()));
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
      toClient.end(Kind.RESET);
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
    private final Bottleneck link;
    private final Queue<Unsent> unsent = new ArrayDeque<>();
    private final Queue<Packet> packets = new ArrayDeque<>();
    private int backlog;
    private boolean held;
    private boolean blocked;
    private boolean ended;
    private boolean receiverGone;

    Flow(SocketChannel from, SocketChannel to, Bottleneck link) {
      this.link = link;
      this.from = from;
      this.to = to;
    }

    boolean readable() {
      return from.isConnected() && !ended && backlog < BACKLOG_LIMIT;
    }

    boolean done() {
      return ended && unsent.isEmpty() && packets.isEmpty();
    }

    long nextSend() {
      return held || unsent.isEmpty() ? Long.MAX_VALUE : Math.max(handshakeDone, link.roomAt());
    }

    long nextDue() {
      return held || blocked || packets.isEmpty() || !to.isConnected()
          ? Long.MAX_VALUE
          : packets.element().due();
    }

    void read(ByteBuffer buffer) {
      try {
        int count = readable() ? from.read(buffer.clear()) : 0;
        if (count < 0) {
          end(Kind.CLOSE);
        } else if (count > 0) {
          backlog += count;
          unsent.add(new Unsent(Kind.DATA, ByteBuffer.allocate(count).put(buffer.flip()).flip()));
        }
      } catch (IOException _) {
        end(Kind.RESET);
      }
    }

    void end(Kind how) {
      ended = true;
      unsent.add(new Unsent(how, ByteBuffer.allocate(0)));
      if (how == Kind.RESET) {
        abort(from);
      }
    }

    boolean sendSegment(long now) {
      if (held || unsent.isEmpty() || now < handshakeDone) {
        return false;
      }
      Unsent next = unsent.element();
      ByteBuffer bytes = next.bytes();
      if (receiverGone && next.kind() == Kind.DATA) {
        // A real sender would have been reset, so an abandoned transfer must not fill the link.
        backlog -= unsent.remove().bytes().remaining();
        return true;
      }
      int size = Math.min(bytes.remaining(), link.segmentBytes());
      packets.add(
          new Packet(next.kind(), bytes.slice(bytes.position(), size), link.send(size, now)));
      if (!bytes.position(bytes.position() + size).hasRemaining()) {
        unsent.remove();
      }
      return true;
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
          receiverGone = true;
        }
        if (!blocked) {
          int size = packets.remove().bytes().limit();
          backlog -= size;
          if (packet.kind() == Kind.DATA) {
            conditions.onArrival(
                new FaultRelay.Chunk(number, to.equals(server), packet.bytes().rewind()));
          }
          if (to.equals(server) && packet.kind() == Kind.DATA && conditions.cutsAfter(size)) {
            cut();
          }
        }
      }
    }
  }
}
