package wakeline.link.diagnosis;

import java.net.Socket;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailureException;
import wakeline.net.DnsLookup;
import wakeline.net.proxy.ProxyServer;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.TcpConnection;

/**
 * Takes the first steps of a dial one at a time, so that each can be reported. Each step blocks and
 * returns a message that says what it found. No request is sent.
 */
public final class NetworkProbe implements AutoCloseable {
  private final OpenRoute openRoute;
  private final Duration timeout;
  private final TcpConnection tcp = new TcpConnection();
  private @Nullable Socket socket;

  public NetworkProbe(OpenRoute openRoute, Duration timeout) {
    this.openRoute = openRoute;
    this.timeout = timeout;
  }

  String lookUp() throws ConnectFailureException {
    String host =
        openRoute.transport().proxy().map(ProxyServer::host).orElse(openRoute.address().host());
    return host
        + " is at "
        + openRoute.call(timeout, () -> DnsLookup.resolve(host)).getFirst().getHostAddress()
        + ".";
  }

  public String connect() throws ConnectFailureException {
    socket = openRoute.call(timeout, () -> tcp.connectPlain(openRoute));
    String via =
        openRoute.transport().proxy().map(proxy -> " through the proxy " + proxy).orElse("");
    return openRoute.name() + " accepts connections" + via + ".";
  }

  /** Call {@link #connect} first. */
  String handshake() throws ConnectFailureException {
    Socket connected = Objects.requireNonNull(socket);
    var _ = openRoute.call(timeout, () -> TcpConnection.withTls(connected, openRoute));
    return "The certificate of " + openRoute.name() + " is trusted.";
  }

  @Override
  public void close() {
    tcp.abort();
  }
}
