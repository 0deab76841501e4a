package wakeline.net.proxy;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wakeline.net.GatewayAddress;
import wakeline.net.HostNames;

/**
 * Matches the hosts that {@code no_proxy} exempts, as curl, Go, Java, macOS and Windows write it.
 */
record NoProxyList(String text) {
  private static final Pattern RANGE = Pattern.compile("(.+)/(\\d{1,3}|\\d+(?:\\.\\d+){3})");
  private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):(\\d+)");

  boolean exempts(GatewayAddress address) {
    return Stream.of(text.toLowerCase(Locale.ROOT).split("[,;|\"'\\s]+"))
        .map(entry -> entry.replaceAll("^\\w+://|/$", ""))
        .anyMatch(entry -> !entry.isEmpty() && covers(entry, address));
  }

  private static boolean covers(String entry, GatewayAddress address) {
    Matcher withPort = WITH_PORT.matcher(entry);
    if (withPort.matches()) {
      return withPort.group(2).equals(String.valueOf(address.port()))
          && covers(withPort.group(1), address);
    }
    return HostNames.literal(address.host())
        .map(ip -> coversIp(entry, ip))
        .orElseGet(() -> coversName(entry, address.host().replaceFirst("\\.$", "")));
  }

  private static boolean coversIp(String entry, InetAddress ip) {
    Matcher range = RANGE.matcher(entry);
    if (range.matches()) {
      // macOS leaves out a network's trailing zeros, as in 169.254/16.
      String network = range.group(1);
      while (network.matches("\\d+(\\.\\d+){0,2}")) {
        network += ".0";
      }
      return HostNames.literal(network)
          .filter(it -> inRange(ip, it, prefixLength(range.group(2))))
          .isPresent();
    }
    return HostNames.literal(entry).equals(Optional.of(ip))
        || matches(entry.endsWith(".") ? entry + "*" : entry, ip.getHostAddress());
  }

  private static boolean coversName(String entry, String name) {
    if (entry.equals("<local>")) {
      return !name.contains(".");
    }
    // 192.168.* is about IP addresses, and not about 192.168.example.com.
    if (entry.matches("\\d[\\d.*]*")) {
      return false;
    }
    String domain = entry.replaceAll("^\\*?\\.|\\.$", "");
    return matches(domain, name) || matches("*." + domain, name);
  }

  private static boolean matches(String wildcards, String host) {
    return host.matches(Pattern.quote(wildcards).replace("*", "\\E.*\\Q"));
  }

  /** Takes a number of bits or a netmask. */
  private static int prefixLength(String mask) {
    if (!mask.contains(".")) {
      return Integer.parseInt(mask);
    }
    return HostNames.literal(mask)
        .map(it -> new BigInteger(1, it.getAddress()).bitCount())
        .orElse(Integer.MAX_VALUE);
  }

  private static boolean inRange(InetAddress ip, InetAddress network, int prefixLength) {
    byte[] ours = ip.getAddress();
    byte[] theirs = network.getAddress();
    int differingBits = new BigInteger(1, ours).xor(new BigInteger(1, theirs)).bitLength();
    return ours.length == theirs.length && differingBits <= ours.length * 8 - prefixLength;
  }
}
