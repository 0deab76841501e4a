package wakeline.link;

import static java.lang.Integer.parseInt;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the HTTP proxy for an address: by the usual variables, or else by the OS's settings. */
public final class Proxies {
  private static final Pattern URL =
      Pattern.compile(
          "(?i)(?:http://)?(?:(?<login>[^/]*)@)?(?<host>[\\w.-]+|\\[[\\da-f:.]+])(?::(?<port>\\d{1,5}))?/?");
  private static final Pattern RANGE = Pattern.compile("(.+)/(\\d{1,3})");

  private final Map<String, String> environment;
  private final ProxySelector settings;

  public Proxies(Map<String, String> environment, ProxySelector settings) {
    this.environment = environment;
    this.settings = settings;
  }

  public static Proxies system() {
    return new Proxies(System.getenv(), ProxySelector.getDefault());
  }

  /**
   * Lets the JDK read the OS's proxy settings, and give a proxy its password on the way to an https
   * address. The JDK looks at both switches only once, so call this before any networking.
   */
  public static void enable() {
    System.getProperties().putIfAbsent("java.net.useSystemProxies", "true");
    System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
  }

  /** Blocks while the OS runs a proxy script. */
  Optional<HttpProxy> choose(GatewayAddress address) throws TroubleException {
    if (address.isLoopback() || isExempt(address)) {
      return Optional.empty();
    }
    String name = address.secure() ? "https_proxy" : "http_proxy";
    if (!variable(name).isEmpty()) {
      return Optional.of(parse(name));
    }
    return settings.select(address.http("/")).stream()
        .filter(proxy -> proxy.type() != Proxy.Type.SOCKS)
        .findFirst()
        .map(proxy -> (InetSocketAddress) proxy.address())
        .map(at -> new HttpProxy(at.getHostString(), at.getPort(), Optional.empty()));
  }

  private String variable(String name) {
    String upperCase = environment.getOrDefault(name.toUpperCase(Locale.ROOT), "");
    return environment.getOrDefault(name, upperCase).strip();
  }

  private HttpProxy parse(String name) throws TroubleException {
    Matcher url = URL.matcher(variable(name));
    int port = !url.matches() ? 0 : url.group("port") == null ? 80 : parseInt(url.group("port"));
    if (port < 1 || port > 65535) {
      throw new TroubleException(
          Trouble.network(
              "The variable %s does not name an HTTP proxy. It looks like http://proxy:3128."
                  .formatted(name)));
    }
    return new HttpProxy(
        url.group("host"), port, Optional.ofNullable(url.group("login")).map(Proxies::basic));
  }

  private static String basic(String login) {
    return "Basic "
        + Base64.getEncoder().encodeToString(GatewayAddress.decode(login).getBytes(UTF_8));
  }

  private boolean isExempt(GatewayAddress address) {
    return Stream.of(variable("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+"))
        .anyMatch(entry -> !entry.isEmpty() && covers(entry, address));
  }

  private static boolean covers(String entry, GatewayAddress address) {
    Matcher range = RANGE.matcher(entry);
    if (range.matches()) {
      return inRange(address.host(), range.group(1), parseInt(range.group(2)));
    }
    String domain = entry.replaceFirst("^\\*?\\.", "");
    return entry.equals("*")
        || address.host().equals("[" + entry + "]")
        || Stream.of(address.host(), address.hostAndPort())
            .anyMatch(name -> name.equals(domain) || name.endsWith("." + domain));
  }

  private static boolean inRange(String host, String network, int prefixLength) {
    try {
      byte[] ours = InetAddress.ofLiteral(host).getAddress();
      byte[] theirs = InetAddress.ofLiteral(network).getAddress();
      int differingBits = new BigInteger(1, ours).xor(new BigInteger(1, theirs)).bitLength();
      return ours.length == theirs.length && differingBits <= ours.length * 8 - prefixLength;
    } catch (IllegalArgumentException notAnIpAddress) {
      return false;
    }
  }
}
