package wakeline.net.route;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.StandardConstants;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.HostNames;
import wakeline.net.proxy.ProxyServer;

/**
 * Owns the raw socket beneath one WebSocket or one HTTP connection. Closing it is the only teardown
 * that never blocks or leaks a thread, even with a silent peer, a full buffer or an unfinished
 * handshake.
 */
public final class TcpConnection {
  /** A name often has a dead IPv6 address before a live IPv4 one. */
  private static final int ADDRESS_TIMEOUT_MILLIS = 2_000;

  private @Nullable Socket raw;
  private boolean aborted;

  /** This is the gateway's address, or null if only a proxy knows it. */
  private volatile @Nullable InetAddress gatewayIp;

  private interface Attempt {
    Socket connect(InetSocketAddress address, int timeoutMillis) throws IOException;
  }

  /** Blocks until the gateway accepts, and adds TLS if the address is secure. */
  public Socket connect(OpenRoute openRoute) throws IOException {
    Socket socket = connectPlain(openRoute);
    return openRoute.address().secure() ? withTls(socket, openRoute) : socket;
  }

  /** Connects without TLS, through the proxy if there is one. */
  public Socket connectPlain(OpenRoute openRoute) throws IOException {
    DialPlan plan = DialPlan.of(openRoute);
    Optional<ProxyServer> proxy = openRoute.transport().proxy();
    if (proxy.isEmpty()) {
      return firstThatConnects(
          plan.hops(),
          (hop, timeout) -> {
            Socket socket = adopt(new Socket(Proxy.NO_PROXY));
            socket.connect(hop, timeout);
            gatewayIp = hop.getAddress();
            return socket;
          });
    }
    return firstThatConnects(
        plan.targets(), (target, _) -> through(proxy.get(), plan.hops(), target));
  }

  /** Applies the plain-http policy again, because its result depends on the current network. */
  public void checkPolicy(OpenRoute openRoute) throws ConnectFailureException {
    InetAddress ip = gatewayIp;
    if (ip != null && !openRoute.address().secure()) {
      openRoute.transport().plainHttp().select(openRoute.address(), List.of(ip));
    }
  }

  private Socket through(ProxyServer proxy, List<InetSocketAddress> hops, InetSocketAddress target)
      throws IOException {
    return firstThatConnects(
        hops,
        (hop, timeout) -> {
          Socket socket = adopt(proxy.newSocket(hop));
          proxy.connect(socket, hop, target, timeout);
          gatewayIp = target.getAddress();
          return socket;
        });
  }

  /** If every address fails, this throws a proxy's own refusal, or else the last failure. */
  private static Socket firstThatConnects(List<InetSocketAddress> addresses, Attempt attempt)
      throws IOException {
    IOException failure = new SocketException("no address");
    for (int i = 0; i < addresses.size(); i++) {
      try {
        return attempt.connect(
            addresses.get(i), i == addresses.size() - 1 ? 0 : ADDRESS_TIMEOUT_MILLIS);
      } catch (IOException e) {
        failure = failure instanceof ConnectFailureException ? failure : e;
      }
    }
    throw failure;
  }

  /** Ends a connection whose work is done, in the ordinary way. */
  public synchronized void close() throws IOException {
    if (raw != null) {
      raw.close();
    }
  }

  /** Resets the connection, so that nothing still queued in this machine is delivered later. */
  public synchronized void abort() {
    aborted = true;
    if (raw != null) {
      try (Socket closing = raw) {
        closing.setSoLinger(true, 0);
      } catch (IOException alreadyClosed) {
        // The socket is already closed, which is all that was wanted.
      }
    }
  }

  /** Makes this the socket that an abort closes, in place of one that failed to connect. */
  private synchronized Socket adopt(Socket socket) throws IOException {
    close();
    if (aborted) {
      socket.close();
      throw new SocketException("abandoned");
    }
    raw = socket;
    return socket;
  }

  /** Makes the handshake here, because the WebSocket library can lose the reason for a failure. */
  public static Socket withTls(Socket socket, OpenRoute openRoute) throws IOException {
    GatewayAddress address = openRoute.address();
    SSLSocketFactory factory =
        openRoute.transport().trust().context(address.host()).getSocketFactory();
    var tls = (SSLSocket) factory.createSocket(socket, address.host(), address.port(), true);
    SSLParameters parameters = tls.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    if (HostNames.literal(address.host()).isEmpty()) {
      parameters.setServerNames(List.of(serverName(address.host())));
    }
    tls.setSSLParameters(parameters);
    tls.startHandshake();
    return tls;
  }

  /** The JDK sends no name that lacks a dot or has an underscore, and Caddy needs one. */
  private static SNIServerName serverName(String host) {
    return new SNIServerName(
        StandardConstants.SNI_HOST_NAME, host.replaceFirst("\\.$", "").getBytes(US_ASCII)) {};
  }
}
