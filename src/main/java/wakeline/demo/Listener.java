package wakeline.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/**
 * The gateway's one port. An upgrade becomes a {@link ClientSocket}; any other connection is
 * relayed to an HTTP server on a port of its own.
 */
final class Listener implements AutoCloseable {
  static final String HOST = "127.0.0.1";

  private static final int LARGEST_HEAD = 64 << 10;
  private static final Duration GOODBYE_TIME = Duration.ofSeconds(1);

  private interface SocketWork {
    void run() throws IOException, InterruptedException;
  }

  private final ExecutorService threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("demo-socket-", 1).daemon().factory());
  private final Set<Wire> wires = ConcurrentHashMap.newKeySet();
  private final Set<ClientSocket> clients = ConcurrentHashMap.newKeySet();
  private final ServerSocket door;
  private final HttpServer http;
  private final GatewayLoop loop;
  private final Access access;
  private final Rpc rpc;
  private final Thread acceptor =
      Thread.ofPlatform().name("demo-accept").daemon().unstarted(this::acceptAll);

  private Listener(ServerSocket door, HttpServer http, GatewayLoop loop, Access access, Rpc rpc) {
    this.door = door;
    this.http = http;
    this.loop = loop;
    this.access = access;
    this.rpc = rpc;
  }

  /** Binds the port, or any free one if it is 0. Nothing is served before {@link #start}. */
  static Listener open(int port, GatewayLoop loop, Access access, Rpc rpc, RestRoutes routes)
      throws IOException {
    var door = new ServerSocket(port, 0, InetAddress.ofLiteral(HOST));
    try {
      var http =
          HttpServer.create(
              new InetSocketAddress(door.getInetAddress(), 0),
              0,
              "/",
              new RestHandler(loop, access, routes));
      return new Listener(door, http, loop, access, rpc);
    } catch (IOException e) {
      door.close();
      throw e;
    }
  }

  void start() {
    http.setExecutor(threads);
    http.start();
    acceptor.start();
  }

  int port() {
    return door.getLocalPort();
  }

  void cut() {
    wires.forEach(Wire::cut);
  }

  /** Refuses newcomers, runs the last task on the loop, and closes each WebSocket with 1012. */
  void sayGoodbye(Runnable lastTask) {
    closeDoor();
    List<ClientSocket> leaving = List.copyOf(clients);
    var done = new CountDownLatch(1);
    loop.execute(() -> leaving.forEach(ClientSocket::sayGoodbye));
    loop.execute(lastTask);
    loop.execute(done::countDown);
    try {
      // One client that has stopped reading, or a new freeze, must not hold up the stop for long.
      boolean prompt = done.await(GOODBYE_TIME.toMillis(), TimeUnit.MILLISECONDS);
      for (ClientSocket client : leaving) {
        prompt = prompt && client.awaitFlush(GOODBYE_TIME);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  void reset() {
    closeDoor();
    wires.forEach(Wire::reset);
    close();
  }

  @Override
  public void close() {
    closeDoor();
    wires.forEach(Wire::close);
    threads.shutdownNow();
    http.stop(0);
    threads.close();
  }

  /** Once this returns, no wire is added. */
  private void closeDoor() {
    Wire.quietly(door);
    try {
      acceptor.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void acceptAll() {
    while (!door.isClosed()) {
      Wire.quietly(
          () -> {
            Socket socket = door.accept();
            var wire = new Wire(socket);
            wires.add(wire);
            spawn(() -> serve(socket, wire));
          });
    }
  }

  private void serve(Socket socket, Wire wire) throws IOException, InterruptedException {
    try (wire) {
      socket.setKeepAlive(true);
      socket.setTcpNoDelay(true);
      byte[] head = readHead(wire);
      Request request;
      try {
        request = Request.parse(new String(head, ISO_8859_1));
      } catch (IllegalArgumentException e) {
        refuse(wire, "400 Bad Request");
        return;
      }
      if (!request.header("upgrade").equalsIgnoreCase("websocket")) {
        relay(wire, head);
      } else if (access.admitsSocket(request)) {
        upgrade(wire, head);
      } else {
        refuse(wire, "403 Forbidden");
      }
    } finally {
      wires.remove(wire);
    }
  }

  /** Reads at least up to the blank line; what does not begin like HTTP is not waited for. */
  private static byte[] readHead(Wire wire) throws IOException {
    var head = new ByteArrayOutputStream();
    String text;
    do {
      head.writeBytes(wire.read());
      text = head.toString(ISO_8859_1);
    } while (Character.isLetter(text.charAt(0))
        && !text.contains("\r\n\r\n")
        && head.size() < LARGEST_HEAD);
    return head.toByteArray();
  }

  private void refuse(Wire wire, String status) throws IOException, InterruptedException {
    // Even a refusal is the loop's work, and waits while the loop is frozen.
    loop.await(() -> {});
    wire.write(
        ("HTTP/1.1 " + status + "\r\nConnection: close\r\nContent-Length: 0\r\n\r\n")
            .getBytes(ISO_8859_1));
  }

  private void upgrade(Wire wire, byte[] head) throws IOException, InterruptedException {
    var client = new ClientSocket(wire, loop, rpc);
    clients.add(client);
    try {
      spawn(client::writeAll);
      client.readAll(head);
    } finally {
      clients.remove(client);
    }
  }

  private void relay(Wire wire, byte[] head) throws IOException {
    try (var socket = new Socket(door.getInetAddress(), http.getAddress().getPort())) {
      socket.setTcpNoDelay(true);
      var server = new Wire(socket);
      server.write(head);
      spawn(() -> copy(server, wire));
      copy(wire, server);
    }
  }

  private static void copy(Wire from, Wire to) throws IOException {
    try {
      while (true) {
        to.write(from.read());
      }
    } finally {
      to.hangUp();
    }
  }

  private void spawn(SocketWork work) {
    try {
      threads.execute(
          () -> {
            try {
              work.run();
            } catch (IOException | InterruptedException _) {
              // This is how every connection ends.
            }
          });
    } catch (RejectedExecutionException _) {
      // The listener is closing, and has closed the wire.
    }
  }
}
