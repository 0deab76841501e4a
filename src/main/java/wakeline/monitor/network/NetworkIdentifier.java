package wakeline.monitor.network;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Collectors;
import wakeline.io.OperatingSystem;
import wakeline.loop.BlockingExecutor;
import wakeline.monitor.SystemSensors;
import wakeline.net.AddressScope;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.HostNames;
import wakeline.net.LocalNetworkPermission;

/**
 * Tells one local network from another. A private address means a different machine on each, and
 * over plain http nothing else shows which machine has answered. It guards against accident:
 * whoever knows a router's hardware address can imitate it.
 */
public final class NetworkIdentifier {
  private static final Duration LOOKUP_TIMEOUT = Duration.ofSeconds(2);

  private final Function<String, List<InetAddress>> resolver;
  private final Function<InetAddress, Optional<NetworkIdentity>> identities;

  NetworkIdentifier(
      Function<String, List<InetAddress>> resolver,
      Function<InetAddress, Optional<NetworkIdentity>> identities) {
    this.resolver = resolver;
    this.identities = identities;
  }

  static NetworkIdentifier system() {
    var sensors = new SystemSensors();
    return new NetworkIdentifier(
        sensors::resolve,
        target -> sensors.sourceToward(target).flatMap(NetworkIdentityReader::of));
  }

  /**
   * Returns the keys of the LANs by which a plain-http address is reached now, for saving. The set
   * is empty if there is none, or none can be identified. This blocks, and sends nothing there.
   *
   * @param confirmed whether the user has vouched for this network, which is needed when its router
   *     is unknown
   */
  public static Set<String> identify(GatewayAddress address, boolean confirmed) {
    return system().of(address, confirmed);
  }

  /**
   * Returns whether a host that was typed with no scheme means https. This blocks for a moment.
   *
   * <p>Whoever runs the network controls its DNS. So a look-up turns a public name into plain http
   * only if that network cannot receive the connection.
   */
  public static boolean meansHttps(String host) {
    return system().needsTls(host);
  }

  boolean needsTls(String host) {
    List<InetAddress> resolved =
        HostNames.literal(host).isPresent() ? List.of() : resolveBriefly(host);
    if (resolved.isEmpty()) {
      return HostNames.looksPublic(host);
    }
    return HostNames.looksPublic(host)
        ? !resolved.stream().allMatch(this::avoidsThisNetwork)
        : resolved.stream().allMatch(ip -> AddressScope.of(ip) == AddressScope.PUBLIC);
  }

  private List<InetAddress> resolveBriefly(String host) {
    try {
      return BlockingExecutor.call("look-up", LOOKUP_TIMEOUT, () -> resolver.apply(host));
    } catch (IOException | TimeoutException unknown) {
      return List.of();
    }
  }

  private boolean avoidsThisNetwork(InetAddress ip) {
    AddressScope scope = AddressScope.of(ip);
    return scope == AddressScope.LOOPBACK || (scope == AddressScope.TAILSCALE && isTunnelled(ip));
  }

  Set<String> of(GatewayAddress address, boolean confirmed) {
    if (address.secure() || address.isLoopback()) {
      return Set.of();
    }
    return resolver.apply(address.host()).stream()
        .filter(ip -> AddressScope.of(ip) == AddressScope.LAN)
        .flatMap(ip -> identities.apply(ip).stream())
        .filter(it -> confirmed || !(it instanceof NetworkIdentity.UnknownRouter))
        .map(NetworkIdentity::key)
        .collect(Collectors.toUnmodifiableSet());
  }

  boolean isTunnelled(InetAddress ip) {
    return identities.apply(ip).filter(NetworkIdentity.Tunnel.class::isInstance).isPresent();
  }

  /** Returns the network by which this LAN address of the gateway is reached now. */
  NetworkIdentity toward(InetAddress ip, GatewayAddress address) throws ConnectFailureException {
    String noRoute =
        "There is no network route to %s.%s"
            .formatted(
                address.hostAndPort(), LocalNetworkPermission.advice(OperatingSystem.current()));
    return identities.apply(ip).orElseThrow(() -> new ConnectFailureException(noRoute));
  }
}
