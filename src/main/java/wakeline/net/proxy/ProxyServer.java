package wakeline.net.proxy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import wakeline.net.ConnectFailureException;

/** Connects to a gateway through a proxy. Its {@code toString} holds no password. */
public sealed interface ProxyServer permits HttpProxy, SocksProxy {
  /** Returns {@code host:port}, with the IP address if the target has been looked up. */
  static String authority(InetSocketAddress target) {
    String host =
        target.isUnresolved() ? target.getHostString() : target.getAddress().getHostAddress();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + target.getPort();
  }

  String host();

  int port();

  /** Returns whether the proxy is given the gateway's name to look up, and not an IP address. */
  boolean resolvesNames();

  /** Creates the socket for {@link #connect}, so that the caller can close it during the dial. */
  Socket newSocket(InetSocketAddress proxy);

  /**
   * Connects the socket to the target through this proxy.
   *
   * @param timeoutMillis the limit for reaching the proxy itself, or 0 for none
   * @throws ConnectFailureException if the proxy answered and refused
   */
  void connect(Socket socket, InetSocketAddress proxy, InetSocketAddress target, int timeoutMillis)
      throws IOException;
}
