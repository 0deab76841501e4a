package wakeline.monitor;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import wakeline.link.GatewayAddress;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;

/**
 * Tells one local network from another. A private address means a different machine on each, and
 * over plain http nothing else shows which machine has answered. It guards against accident:
 * whoever knows a router's hardware address can imitate it.
 */
public final class Networks {
  /** Stands for the network of a name that leads to the internet. Saved, so it never changes. */
  static final String PUBLIC = "public";

  /** 100.64.0.0/10 and fd7a:115c:a1e0::/48, in hexadecimal. */
  private static final Pattern TAILSCALE = Pattern.compile("64[4-7].{5}|fd7a115ca1e0.{20}");

  private static final Pattern IP_LITERAL = Pattern.compile("\\[.*|[\\d.]+");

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
   * Names the network by which a plain-http address is reached now, in a form to be saved: a LAN,
   * or the internet for a name that leads there. It is empty where nothing need be saved: https,
   * loopback, a public IP address, and Tailscale through its tunnel. Blocks, and sends nothing to
   * the address.
   *
   * @throws TroubleException if it cannot tell, as when this computer is offline, or if a Tailscale
   *     address has no tunnel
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
    InetAddress dialled = resolved.getFirst();
    if (dialled.isLoopbackAddress()) {
      return Optional.empty();
    }
    if (isTailscale(dialled)) {
      // With Tailscale off, the default route would hand it to whatever network this is.
      if (attachments.apply(dialled).filter(Attachment.Tunnel.class::isInstance).isEmpty()) {
        throw unknown("%s is not tried outside Tailscale's tunnel. Is Tailscale on?", address);
      }
      return Optional.empty();
    }
    // A machine on a LAN often has a global IPv6 address as well.
    Optional<InetAddress> onLan =
        resolved.stream()
            .limit(dialled instanceof Inet4Address ? 1 : resolved.size())
            .filter(Networks::isLan)
            .findFirst();
    if (onLan.isEmpty()) {
      return IP_LITERAL.matcher(address.host()).matches() ? Optional.empty() : Optional.of(PUBLIC);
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

  private static boolean isTailscale(InetAddress ip) {
    return TAILSCALE.matcher(HexFormat.of().formatHex(ip.getAddress())).matches();
  }

  /** Tailscale's IPv4 range is not among the private ones, but its IPv6 range is. */
  private static boolean isLan(InetAddress ip) {
    String hex = HexFormat.of().formatHex(ip.getAddress());
    boolean uniqueLocal = !(ip instanceof Inet4Address) && hex.matches("f[cd].*");
    return ip.isSiteLocalAddress() || ip.isLinkLocalAddress() || (uniqueLocal && !isTailscale(ip));
  }
}
