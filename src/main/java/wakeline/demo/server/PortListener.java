package wakeline.demo.server;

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
import wakeline.demo.chat.RpcDispatcher;
import wakeline.demo.wire.HttpRequestHead;

/**
 * Serves the gateway's one port. An upgrade becomes a {@link ClientSocket}, and any other
 * connection is relayed to an HTTP server on a port of its own.
 */
public final class PortListener implements AutoCloseable {
  public static final String HOST = "127.0.0.1";

  private static final int MAX_HEAD_BYTES = 64 << 10;
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(1);

  private interface SocketWork {
    void run() throws IOException, InterruptedException;
  }

  private final ExecutorService threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("demo-socket-", 1).daemon().factory());
  private final Set<CuttableSocket> connections = ConcurrentHashMap.newKeySet();
  private final Set<ClientSocket> clients = ConcurrentHashMap.newKeySet();
  private final ServerSocket server;
  private final HttpServer http;
  private final GatewayLoop loop;
  private final AccessPolicy access;
  private final RpcDispatcher rpc;
  private final Thread acceptor =
      Thread.ofPlatform().name("demo-accept").daemon().unstarted(this::acceptAll);

  private PortListener(
      ServerSocket server,
      HttpServer http,
      GatewayLoop loop,
      AccessPolicy access,
      RpcDispatcher rpc) {
    this.server = server;
    this.http = http;
    this.loop = loop;
    this.access = access;
    this.rpc = rpc;
  }

  /** Binds the port, or any free one if it is 0. Nothing is served before {@link #start}. */
  public static PortListener open(
      int port, GatewayLoop loop, AccessPolicy access, RpcDispatcher rpc, RestRoutes routes)
      throws IOException {
    var server = new ServerSocket(port, 0, InetAddress.ofLiteral(HOST));
    try {
      var http =
          HttpServer.create(
              new InetSocketAddress(server.getInetAddress(), 0),
              0,
              "/",
              new RestHandler(loop, access, routes));
      return new PortListener(server, http, loop, access, rpc);
    } catch (IOException e) {
      server.close();
      throw e;
    }
  }

  public void start() {
    http.setExecutor(threads);
    http.start();
    acceptor.start();
  }

  public int port() {
    return server.getLocalPort();
  }

  public void cut() {
    connections.forEach(CuttableSocket::cut);
  }

  /** Stops accepting, runs the last task on the loop, and closes each WebSocket with 1012. */
  public void closeGracefully(Runnable lastTask) {
    stopAccepting();
    List<ClientSocket> leaving = List.copyOf(clients);
    var done = new CountDownLatch(1);
    loop.execute(() -> leaving.forEach(ClientSocket::closeForRestart));
    loop.execute(lastTask);
    loop.execute(done::countDown);
    try {
      // One client that has stopped reading, or a new freeze, must not hold up the stop for long.
      boolean inTime = done.await(CLOSE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
      for (ClientSocket client : leaving) {
        inTime = inTime && client.awaitFlush(CLOSE_TIMEOUT);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public void reset() {
    stopAccepting();
    connections.forEach(CuttableSocket::reset);
    close();
  }

  @Override
  public void close() {
    stopAccepting();
    connections.forEach(CuttableSocket::close);
    threads.shutdownNow();
    http.stop(0);
    threads.close();
  }

  /** Once this returns, no connection is added. */
  private void stopAccepting() {
    CuttableSocket.quietly(server);
    try {
      acceptor.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void acceptAll() {
    while (!server.isClosed()) {
      CuttableSocket.quietly(
          () -> {
            Socket socket = server.accept();
            var connection = new CuttableSocket(socket);
            connections.add(connection);
            spawn(() -> serve(socket, connection));
          });
    }
  }

  private void serve(Socket socket, CuttableSocket connection)
      throws IOException, InterruptedException {
    try (connection) {
      socket.setKeepAlive(true);
      socket.setTcpNoDelay(true);
      byte[] head = readHead(connection);
      HttpRequestHead request;
      try {
        request = HttpRequestHead.parse(new String(head, ISO_8859_1));
      } catch (IllegalArgumentException e) {
        refuse(connection, "400 Bad Request");
        return;
      }
      if (!request.header("upgrade").equalsIgnoreCase("websocket")) {
        relay(connection, head);
      } else if (access.admitsSocket(request)) {
        upgrade(connection, head);
      } else {
        refuse(connection, "403 Forbidden");
      }
    } finally {
      connections.remove(connection);
    }
  }

  /** Reads at least up to the blank line, unless the data does not begin like HTTP. */
  private static byte[] readHead(CuttableSocket connection) throws IOException {
    var head = new ByteArrayOutputStream();
    String text;
    do {
      head.writeBytes(connection.read());
      text = head.toString(ISO_8859_1);
    } while (Character.isLetter(text.charAt(0))
        && !text.contains("\r\n\r\n")
        && head.size() < MAX_HEAD_BYTES);
    return head.toByteArray();
  }

  private void refuse(CuttableSocket connection, String status)
      throws IOException, InterruptedException {
    // Even a refusal is the loop's work, and waits while the loop is frozen.
    loop.await(() -> {});
    connection.write(
        ("HTTP/1.1 " + status + "\r\nConnection: close\r\nContent-Length: 0\r\n\r\n")
            .getBytes(ISO_8859_1));
  }

  private void upgrade(CuttableSocket connection, byte[] head)
      throws IOException, InterruptedException {
    var client = new ClientSocket(connection, loop, rpc);
    clients.add(client);
    try {
      spawn(client::writeAll);
      client.readAll(head);
    } finally {
      clients.remove(client);
    }
  }

  private void relay(CuttableSocket connection, byte[] head) throws IOException {
    try (var socket = new Socket(server.getInetAddress(), http.getAddress().getPort())) {
      socket.setTcpNoDelay(true);
      var httpConnection = new CuttableSocket(socket);
      httpConnection.write(head);
      spawn(() -> copy(httpConnection, connection));
      copy(connection, httpConnection);
    }
  }

  private static void copy(CuttableSocket from, CuttableSocket to) throws IOException {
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
      // The listener is closing, and has closed the connection.
    }
  }
}
