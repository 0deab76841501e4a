package wakeline.net.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Authenticator;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.io.Errors;
import wakeline.net.ConnectFailureException;

/**
 * Connects to a gateway through a SOCKS5 proxy, with the JDK's client.
 *
 * @param login {@code user:password}, a secret
 */
public record SocksProxy(String host, int port, boolean resolvesNames, Optional<String> login)
    implements ProxyServer {
  /** The JDK takes a SOCKS password only from the process's one authenticator. */
  private static final ScopedValue<SocksProxy> CONNECTING = ScopedValue.newInstance();

  static {
    Authenticator.setDefault(
        new Authenticator() {
          @Override
          protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            return CONNECTING.isBound() ? CONNECTING.get().authentication() : null;
          }
        });
  }

  @Override
  public Socket newSocket(InetSocketAddress proxy) {
    return new Socket(new Proxy(Proxy.Type.SOCKS, proxy));
  }

  /** Ignores the timeout, because the JDK's would also cover the proxy's own dial. */
  @Override
  public void connect(
      Socket socket, InetSocketAddress proxy, InetSocketAddress target, int timeoutMillis)
      throws IOException {
    try {
      ScopedValue.where(CONNECTING, this)
          .call(
              () -> {
                socket.connect(target);
                return socket;
              });
    } catch (SocketException e) {
      // The JDK has one exception type for all of these.
      String message = Errors.message(e);
      if (message.contains("SOCKS")) {
        throw new ConnectFailureException(explain(message, target));
      }
      throw message.contains("refused") ? new ConnectException(message) : e;
    }
  }

  private String explain(String message, InetSocketAddress target) {
    if (!message.contains("authentication") && !message.contains("No acceptable methods")) {
      return "The SOCKS proxy %s did not connect to %s. Check that it speaks SOCKS5 and can reach the gateway."
          .formatted(this, ProxyServer.authority(target));
    }
    return login.isPresent()
        ? "The SOCKS proxy " + this + " refused its user name and password."
        : "The SOCKS proxy %s wants a password. Set all_proxy to socks5h://user:password@%s, and start Wakeline again."
            .formatted(this, this);
  }

  /** The JDK writes each character as one byte, and proxies expect UTF-8. */
  private PasswordAuthentication authentication() {
    String[] parts = new String(login.orElse("wakeline").getBytes(UTF_8), ISO_8859_1).split(":", 2);
    return new PasswordAuthentication(parts[0], (parts.length > 1 ? parts[1] : "").toCharArray());
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
