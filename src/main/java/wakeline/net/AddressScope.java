package wakeline.net;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Says how far away an IP address is, which decides whether plain http may go there. */
public enum AddressScope {
  LOOPBACK,
  LAN,
  TAILSCALE,
  PUBLIC;

  /** This matches 100.64.0.0/10 and fd7a:115c:a1e0::/48, in hexadecimal. */
  private static final Pattern TAILSCALE_RANGES = Pattern.compile("64[4-7].{5}|fd7a115ca1e0.{20}");

  public static AddressScope of(InetAddress ip) {
    String hex = HexFormat.of().formatHex(ip.getAddress());
    // Hermes prints 0.0.0.0 as its address, and dialling that reaches this computer.
    if (ip.isLoopbackAddress() || ip.isAnyLocalAddress()) {
      return LOOPBACK;
    }
    if (TAILSCALE_RANGES.matcher(hex).matches()) {
      return TAILSCALE;
    }
    boolean uniqueLocal = ip instanceof Inet6Address && hex.matches("f[cd].*");
    return ip.isSiteLocalAddress() || ip.isLinkLocalAddress() || uniqueLocal ? LAN : PUBLIC;
  }
}
