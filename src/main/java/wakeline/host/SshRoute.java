package wakeline.host;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.loop.BlockingExecutor;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.route.TransportOptions;

/**
 * Reaches a port on the loopback of another machine, through the system's {@code ssh}.
 *
 * <p>Wakeline owns the local port, and an {@code ssh -W} carries each connection to it. With {@code
 * ssh -L}, another program could take the port between its choice and its use, and a second tunnel
 * would fail on any forwarding in the user's own config.
 */
public record SshRoute(SshTarget target, int remotePort) implements Route {
  private static final Logger LOG = LoggerFactory.getLogger(SshRoute.class);
  private static final String LOOPBACK = "127.0.0.1";

  public SshRoute {
    if (remotePort < 1 || remotePort > 65535) {
      throw new IllegalArgumentException("The gateway's port is between 1 and 65535.");
    }
  }

  /** Returns once the gateway's port has accepted a connection through SSH. */
  @Override
  public OpenRoute open() throws ConnectFailureException {
    SshTunnel first = SshTunnel.start(this);
    try {
      first.awaitOpen();
      var end = new LocalEnd(this, first);
      BlockingExecutor.start("ssh-accept", () -> end.serve(first));
      return new OpenRoute(
          new GatewayAddress(false, LOOPBACK, end.listener.getLocalPort(), ""),
          TransportOptions.named(name()),
          end::close);
    } catch (IOException e) {
      first.close();
      throw e instanceof ConnectFailureException known
          ? known
          : new ConnectFailureException("No local port is free for the SSH tunnel.");
    }
  }

  String name() {
    return target.host() + ":" + remotePort + " (over SSH)";
  }

  private static final class LocalEnd {
    private final SshRoute route;
    private final ServerSocket listener;
    private final List<SshTunnel> tunnels = new ArrayList<>();

    LocalEnd(SshRoute route, SshTunnel first) throws IOException {
      this.route = route;
      listener = new ServerSocket(0, 0, InetAddress.ofLiteral(LOOPBACK));
      tunnels.add(first);
    }

    void serve(SshTunnel first) {
      try {
        first.forward(listener.accept());
        while (true) {
          forward(listener.accept());
        }
      } catch (IOException e) {
        LOG.trace("The local end of a tunnel has closed", e);
        close();
      }
    }

    private synchronized void forward(Socket socket) throws IOException {
      if (listener.isClosed()) {
        socket.close();
        return;
      }
      try {
        tunnels.add(SshTunnel.start(route));
        tunnels.getLast().forward(socket);
      } catch (ConnectFailureException e) {
        socket.close();
      }
    }

    synchronized void close() {
      try {
        listener.close();
      } catch (IOException e) {
        LOG.debug("Cannot close the local end of a tunnel", e);
      }
      tunnels.forEach(SshTunnel::close);
    }
  }
}
