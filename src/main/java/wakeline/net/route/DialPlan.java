package wakeline.net.route;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import wakeline.net.ConnectFailureException;
import wakeline.net.DnsLookup;
import wakeline.net.GatewayAddress;
import wakeline.net.HostNames;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.proxy.ProxyServer;

/**
 * Lists the addresses that one socket may dial. They are looked up once and checked against the
 * {@link PlainHttpPolicy}, and the socket dials no others.
 *
 * @param hops the proxy's addresses, or else the gateway's; never empty
 * @param targets what a proxy is asked to connect to, in turn; empty without a proxy
 */
record DialPlan(List<InetSocketAddress> hops, List<InetSocketAddress> targets) {
  /** This blocks on DNS. */
  static DialPlan of(OpenRoute openRoute) throws IOException {
    GatewayAddress gateway = openRoute.address();
    if (openRoute.transport().proxy().isEmpty()) {
      return new DialPlan(gatewayAddresses(openRoute), List.of());
    }
    ProxyServer proxy = openRoute.transport().proxy().get();
    List<InetAddress> hops = DnsLookup.resolve(proxy.host());
    if (!gateway.secure()) {
      hops = openRoute.transport().plainHttp().selectProxy(gateway, hops);
    }
    return new DialPlan(at(hops, proxy.port()), targets(openRoute, proxy));
  }

  /** A plain-http name is left to the proxy only if it may lead anywhere. */
  private static List<InetSocketAddress> targets(OpenRoute openRoute, ProxyServer proxy)
      throws IOException {
    GatewayAddress gateway = openRoute.address();
    PlainHttpPolicy policy = openRoute.transport().plainHttp();
    if (proxy.resolvesNames()
        && HostNames.literal(gateway.host()).isEmpty()
        && (gateway.secure() || policy.allowsPublic())) {
      return List.of(InetSocketAddress.createUnresolved(gateway.host(), gateway.port()));
    }
    try {
      return gatewayAddresses(openRoute);
    } catch (UnknownHostException e) {
      if (proxy.resolvesNames()) {
        policy.checkUnresolved(gateway);
      }
      throw new ConnectFailureException(new FailureMessages(openRoute).unknownName());
    }
  }

  private static List<InetSocketAddress> gatewayAddresses(OpenRoute openRoute) throws IOException {
    GatewayAddress gateway = openRoute.address();
    List<InetAddress> resolved = DnsLookup.resolve(gateway.host());
    return at(
        gateway.secure() ? resolved : openRoute.transport().plainHttp().select(gateway, resolved),
        gateway.port());
  }

  private static List<InetSocketAddress> at(List<InetAddress> addresses, int port) {
    return addresses.stream().map(ip -> new InetSocketAddress(ip, port)).toList();
  }
}
