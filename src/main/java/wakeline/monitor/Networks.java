package wakeline.monitor;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import wakeline.link.GatewayAddress;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;

/**
 * Tells one local network from another. A private address means a different machine on each, and
 * over plain http nothing else shows which machine has answered. It guards against accident:
 * whoever knows a router's hardware address can imitate it.
 */
public final class Networks {
  private static final String TAILSCALE_IPV6 = "fd7a115ca1e0";

  private final Function<String, List<InetAddress>> resolver;
  private final Function<InetAddress, Optional<Attachment>> attachments;

  Networks(
      Function<String, List<InetAddress>> resolver,
      Function<InetAddress, Optional<Attachment>> attachments) {
    this.resolver = resolver;
    this.attachments = attachments;
  }

  static Networks system() {
    var sensors = new SystemSensors();
    return new Networks(
        sensors::resolve, target -> sensors.sourceToward(target).flatMap(Attachments::of));
  }

  /**
   * Names the network by which a plain-http LAN address is reached now, in a form to be saved. It
   * is empty for any other address, which is safe to try anywhere. Blocks, and sends nothing to the
   * address.
   *
   * @throws TroubleException if it cannot tell, as when this computer is offline
   */
  public static Optional<String> identify(GatewayAddress address) throws TroubleException {
    return system().of(address);
  }

  Optional<String> of(GatewayAddress address) throws TroubleException {
    if (address.secure() || address.isLoopback()) {
      return Optional.empty();
    }
    List<InetAddress> resolved = resolver.apply(address.host());
    if (resolved.isEmpty()) {
      throw new TroubleException(Trouble.of(new UnknownHostException(), address));
    }
    // A dial takes the first answer. A machine on a LAN often has a global IPv6 address as well.
    Optional<InetAddress> onLan =
        resolved.stream()
            .limit(resolved.getFirst() instanceof Inet4Address ? 1 : resolved.size())
            .filter(Networks::isLan)
            .findFirst();
    if (onLan.isEmpty()) {
      return Optional.empty();
    }
    Attachment attachment =
        attachments
            .apply(onLan.get())
            .orElseThrow(() -> unknown("There is no network route to %s.", address));
    return Optional.of(
        attachment
            .identity()
            .orElseThrow(
                () ->
                    unknown(
                        "%s is not tried until this network's router has been recognised.",
                        address)));
  }

  private static TroubleException unknown(String sentence, GatewayAddress address) {
    return new TroubleException(Trouble.network(sentence.formatted(address.hostAndPort())));
  }

  /** Tailscale's IPv4 range is not among the private ones, but its IPv6 range is. */
  private static boolean isLan(InetAddress ip) {
    String hex = HexFormat.of().formatHex(ip.getAddress());
    boolean uniqueLocal = !(ip instanceof Inet4Address) && hex.matches("f[cd].*");
    return ip.isSiteLocalAddress()
        || ip.isLinkLocalAddress()
        || (uniqueLocal && !hex.startsWith(TAILSCALE_IPV6));
  }
}
