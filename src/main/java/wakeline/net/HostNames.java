package wakeline.net;

import java.net.InetAddress;
import java.util.Optional;
import java.util.regex.Pattern;

/** Judges from a host's name where it is, without a look-up. */
public final class HostNames {
  /** This matches one label, or an ending that only a private network or Tailscale gives out. */
  private static final Pattern PRIVATE_NAME =
      Pattern.compile(
          "([^.]+|.*\\.(lan|local|localdomain|localhost|home|home\\.arpa|internal|intranet|corp"
              + "|private|test|fritz\\.box|ts\\.net))\\.?");

  private HostNames() {}

  /** Returns the host as an IP address, if it is written as one. */
  public static Optional<InetAddress> literal(String host) {
    try {
      // A zone names an interface, which need not exist just now.
      return Optional.of(InetAddress.ofLiteral(host.replaceFirst("%[^]]*", "")));
    } catch (IllegalArgumentException isAName) {
      return Optional.empty();
    }
  }

  /** Returns whether the host is a full name of the kind that Tailscale gives each machine. */
  public static boolean isTailscale(String host) {
    return host.endsWith(".ts.net") || host.endsWith(".ts.net.");
  }

  /** Returns whether the host is a public IP address, or a name in a public domain. */
  public static boolean looksPublic(String host) {
    return literal(host)
        .map(ip -> AddressScope.of(ip) == AddressScope.PUBLIC)
        .orElseGet(() -> !PRIVATE_NAME.matcher(host).matches());
  }
}
