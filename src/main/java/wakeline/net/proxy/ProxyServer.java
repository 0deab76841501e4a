package wakeline.net.proxy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import wakeline.net.ConnectFailureException;

/** A proxy between this computer and a gateway. Its {@code toString} holds no password. */
public sealed interface ProxyServer permits HttpProxy, SocksProxy {
  /** The target as {@code host:port}, by its IP address if it has been looked up. */
  static String authority(InetSocketAddress target) {
    String host =
        target.isUnresolved() ? target.getHostString() : target.getAddress().getHostAddress();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + target.getPort();
  }

  String host();

  int port();

  /** Whether it is given a gateway's name to look up, and not an IP address. */
  boolean resolvesNames();

  /** A socket for {@link #connect}, not connected yet, so that the caller can close it at once. */
  Socket newSocket(InetSocketAddress proxy);

  /**
   * Connects the socket to the target through this proxy.
   *
   * @param timeoutMillis for reaching the proxy, where that can be told from the rest; 0 for none
   * @throws ConnectFailureException if the proxy answered and refused
   */
  void connect(Socket socket, InetSocketAddress proxy, InetSocketAddress target, int timeoutMillis)
      throws IOException;
}
