package wakeline.net.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

/**
 * Connects to a gateway through an HTTP proxy, with CONNECT.
 *
 * @param authorization the value of {@code Proxy-Authorization}, a secret
 */
public record HttpProxy(String host, int port, Optional<String> authorization)
    implements ProxyServer {
  private static final int MAX_HEAD_CHARS = 64 << 10;
  private static final Pattern STATUS_LINE = Pattern.compile("HTTP/1\\.\\d (\\d{3})");

  @Override
  public boolean resolvesNames() {
    return true;
  }

  @Override
  public Socket newSocket(InetSocketAddress proxy) {
    return new Socket(Proxy.NO_PROXY);
  }

  @Override
  public void connect(
      Socket socket, InetSocketAddress proxy, InetSocketAddress target, int timeoutMillis)
      throws IOException {
    socket.connect(proxy, timeoutMillis);
    tunnel(socket, ProxyServer.authority(target));
  }

  private void tunnel(Socket socket, String target) throws IOException {
    String request =
        ("CONNECT " + target + " HTTP/1.1\r\nHost: " + target + "\r\n")
            + authorization.map(value -> "Proxy-Authorization: " + value + "\r\n").orElse("")
            + "\r\n";
    socket.getOutputStream().write(request.getBytes(ISO_8859_1));
    Matcher statusLine = STATUS_LINE.matcher(readHead(socket.getInputStream()));
    if (!statusLine.lookingAt()) {
      throw new ConnectFailureException(
          "The proxy " + this + " does not speak HTTP. Check the proxy settings.");
    }
    int status = Integer.parseInt(statusLine.group(1));
    if (status / 100 != 2) {
      throw new ConnectFailureException(refusal(status, target));
    }
  }

  private ConnectFailure refusal(int status, String target) {
    if (status != 407) {
      return ConnectFailure.network(
          "The proxy %s did not connect to %s (HTTP %d). If the gateway can be reached without it, exempt it in no_proxy or the system's proxy settings."
              .formatted(this, target, status));
    }
    return ConnectFailure.network(
        authorization.isPresent()
            ? "The proxy " + this + " refused its user name and password."
            : "The proxy %s wants a password. Set https_proxy and http_proxy to http://user:password@%s, and start Wakeline again."
                .formatted(this, this));
  }

  /** Reads byte by byte, because whatever follows the head belongs to the gateway. */
  private static String readHead(InputStream in) throws IOException {
    var head = new StringBuilder();
    while (head.length() < MAX_HEAD_CHARS && head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    return head.toString();
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
