package wakeline.link;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * The raw socket beneath one WebSocket. Closing it is the only teardown that never blocks and never
 * leaks a thread, whether the peer is silent, the send buffer is full or TLS is in mid-handshake.
 */
final class Tcp {
  /** A name often has a dead IPv6 address before a live IPv4 one. */
  private static final int MILLIS_PER_ADDRESS = 2_000;

  private @Nullable Socket raw;
  private boolean aborted;

  /** Blocks until the gateway accepts; the socket has TLS if the address asks. */
  Socket connect(Passage passage) throws IOException {
    Socket socket = reach(passage);
    return passage.address().secure() ? withTls(socket, passage) : socket;
  }

  /** A plain connection to the gateway, through the proxy if there is one. */
  Socket reach(Passage passage) throws IOException {
    Socket socket = open(firstHop(passage));
    if (passage.transport().proxy().isPresent()) {
      passage.transport().proxy().get().tunnel(socket, passage.address());
    }
    return socket;
  }

  /** The proxy, or else the gateway; not yet looked up. */
  static InetSocketAddress firstHop(Passage passage) {
    GatewayAddress address = passage.address();
    return passage
        .transport()
        .proxy()
        .map(proxy -> InetSocketAddress.createUnresolved(proxy.host(), proxy.port()))
        .orElseGet(() -> InetSocketAddress.createUnresolved(address.host(), address.port()));
  }

  private Socket open(InetSocketAddress hop) throws IOException {
    InetAddress[] candidates = InetAddress.getAllByName(hop.getHostString());
    for (int i = 0; ; i++) {
      boolean last = i == candidates.length - 1;
      Socket socket = next();
      try {
        socket.connect(
            new InetSocketAddress(candidates[i], hop.getPort()), last ? 0 : MILLIS_PER_ADDRESS);
      } catch (IOException e) {
        socket.close();
        if (last) {
          throw e;
        }
        continue;
      }
      return socket;
    }
  }

  /** Resets the connection, so that nothing still queued in this machine is delivered later. */
  synchronized void abort() {
    aborted = true;
    if (raw != null) {
      try (Socket closing = raw) {
        closing.setSoLinger(true, 0);
      } catch (IOException alreadyClosed) {
        // That is the state we wanted.
      }
    }
  }

  private synchronized Socket next() throws SocketException {
    if (aborted) {
      throw new SocketException("abandoned");
    }
    raw = new Socket(Proxy.NO_PROXY);
    return raw;
  }

  /** Shakes hands here: left to the library's two threads, the reason for a failure can be lost. */
  static Socket withTls(Socket socket, Passage passage) throws IOException {
    GatewayAddress address = passage.address();
    SSLSocketFactory factory = passage.transport().trust().context().getSocketFactory();
    var tls = (SSLSocket) factory.createSocket(socket, address.host(), address.port(), true);
    SSLParameters parameters = tls.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    tls.setSSLParameters(parameters);
    tls.startHandshake();
    return tls;
  }
}
