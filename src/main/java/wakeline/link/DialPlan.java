package wakeline.link;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;

/**
 * The addresses that one socket may dial, looked up once and checked against the {@link
 * PlainHttpPolicy}. Nothing after this looks up a name whose answer matters.
 *
 * @param hops the proxy's addresses, or else the gateway's; never empty
 * @param targets what a proxy is asked to connect to, in turn; empty without a proxy
 */
record DialPlan(List<InetSocketAddress> hops, List<InetSocketAddress> targets) {
  /** Blocks on DNS. */
  static DialPlan of(Passage passage) throws IOException {
    GatewayAddress gateway = passage.address();
    if (passage.transport().proxy().isEmpty()) {
      return new DialPlan(gatewayAddresses(passage), List.of());
    }
    ProxyServer proxy = passage.transport().proxy().get();
    List<InetAddress> hops = DnsLookup.resolve(proxy.host());
    if (!gateway.secure()) {
      hops = passage.transport().plainHttp().selectProxy(gateway, hops);
    }
    return new DialPlan(at(hops, proxy.port()), targets(passage, proxy));
  }

  /** A plain-http name is left to the proxy only if it may lead anywhere. */
  private static List<InetSocketAddress> targets(Passage passage, ProxyServer proxy)
      throws IOException {
    GatewayAddress gateway = passage.address();
    PlainHttpPolicy policy = passage.transport().plainHttp();
    if (proxy.resolvesNames()
        && HostNames.literal(gateway.host()).isEmpty()
        && (gateway.secure() || policy.allowsPublic())) {
      return List.of(InetSocketAddress.createUnresolved(gateway.host(), gateway.port()));
    }
    try {
      return gatewayAddresses(passage);
    } catch (UnknownHostException e) {
      if (proxy.resolvesNames()) {
        policy.checkUnresolved(gateway);
      }
      throw new TroubleException(new Failures(passage).unknownName());
    }
  }

  private static List<InetSocketAddress> gatewayAddresses(Passage passage) throws IOException {
    GatewayAddress gateway = passage.address();
    List<InetAddress> resolved = DnsLookup.resolve(gateway.host());
    return at(
        gateway.secure() ? resolved : passage.transport().plainHttp().select(gateway, resolved),
        gateway.port());
  }

  private static List<InetSocketAddress> at(List<InetAddress> addresses, int port) {
    return addresses.stream().map(ip -> new InetSocketAddress(ip, port)).toList();
  }
}
