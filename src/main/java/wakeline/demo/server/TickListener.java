package wakeline.demo.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Answers each connection with "1" once the loop has run a task, which shows that it is not frozen.
 * It listens on a loopback port, as Hermes does where it cannot have a Unix socket.
 */
public final class TickListener implements AutoCloseable {
  private static final int TIMEOUT_SECONDS = 1;

  private final ServerSocket server;

  public TickListener() throws IOException {
    server = new ServerSocket(0, 0, InetAddress.ofLiteral(PortListener.HOST));
  }

  public int port() {
    return server.getLocalPort();
  }

  public void start(GatewayLoop loop) {
    Thread.ofPlatform().name("demo-tick").daemon().start(() -> serve(loop));
  }

  @Override
  public void close() {
    CuttableSocket.quietly(server);
  }

  private void serve(GatewayLoop loop) {
    while (!server.isClosed()) {
      try (Socket client = server.accept()) {
        var turned = new CountDownLatch(1);
        loop.execute(turned::countDown);
        if (turned.await(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
          client.getOutputStream().write('1');
        }
      } catch (IOException hungUpOrClosed) {
        // The client has hung up, or the server is closed and the loop ends.
      } catch (InterruptedException e) {
        return;
      }
    }
  }
}
