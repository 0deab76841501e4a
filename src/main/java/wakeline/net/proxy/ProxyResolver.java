package wakeline.net.proxy;

import static java.lang.Integer.parseInt;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.io.OperatingSystem;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;

/** Chooses the proxy for an address: by the usual variables, or else by the OS's settings. */
public final class ProxyResolver {
  private static final Pattern URL =
      Pattern.compile(
          "(?i)(?:(?<scheme>http|socks|socks5|socks5h)://)?(?:(?<login>[^/]*)@)?"
              + "(?<host>[\\w.-]+|\\[[\\da-f:.]+])(?::(?<port>\\d{1,5}))?/?");

  private final Map<String, String> environment;
  private final ProxySelector settings;
  private final Supplier<String> exceptions;

  public ProxyResolver(Map<String, String> environment, ProxySelector settings) {
    this(environment, settings, () -> "");
  }

  /** The exceptions are hosts that the settings exempt, where the selector overlooks them. */
  ProxyResolver(
      Map<String, String> environment, ProxySelector settings, Supplier<String> exceptions) {
    this.exceptions = exceptions;
    this.environment = environment;
    this.settings = settings;
  }

  public static ProxyResolver system() {
    return new ProxyResolver(
        System.getenv(),
        ProxySelector.getDefault(),
        OperatingSystem.current() == OperatingSystem.WINDOWS
            ? WindowsProxyExceptions::read
            : () -> "");
  }

  /** Reads the settings anew for each connection, and blocks while the OS runs a proxy script. */
  public Optional<ProxyServer> resolve(GatewayAddress address) throws ConnectFailureException {
    if (address.isLoopback() || new NoProxyList(variable("no_proxy")).exempts(address)) {
      return Optional.empty();
    }
    for (String name : List.of(address.secure() ? "https_proxy" : "http_proxy", "all_proxy")) {
      if (!variable(name).isEmpty()) {
        return Optional.of(parse(name));
      }
    }
    return settings.select(address.http("/")).stream()
        .findFirst()
        .flatMap(ProxyResolver::fromSettings)
        .filter(_ -> !new NoProxyList(exceptions.get()).exempts(address));
  }

  private static Optional<ProxyServer> fromSettings(Proxy proxy) {
    if (!(proxy.address() instanceof InetSocketAddress at)) {
      return Optional.empty();
    }
    return Optional.of(
        proxy.type() == Proxy.Type.SOCKS
            ? new SocksProxy(at.getHostString(), at.getPort(), true, Optional.empty())
            : new HttpProxy(at.getHostString(), at.getPort(), Optional.empty()));
  }

  /** On Windows, {@code set name="value"} keeps the quotes. */
  private String variable(String name) {
    String upperCase = environment.getOrDefault(name.toUpperCase(Locale.ROOT), "");
    return environment.getOrDefault(name, upperCase).strip().replaceAll("^[\"']|[\"']$", "");
  }

  private ProxyServer parse(String name) throws ConnectFailureException {
    Matcher url = URL.matcher(variable(name));
    if (!url.matches()) {
      throw unusable(name);
    }
    String scheme =
        Objects.requireNonNullElse(url.group("scheme"), "http").toLowerCase(Locale.ROOT);
    boolean http = scheme.equals("http");
    int port = url.group("port") != null ? parseInt(url.group("port")) : http ? 80 : 1080;
    if (port < 1 || port > 65535) {
      throw unusable(name);
    }
    Optional<String> login = Optional.ofNullable(url.group("login")).map(GatewayAddress::decode);
    // As in curl, socks5 looks names up on this computer and socks5h leaves that to the proxy.
    return http
        ? new HttpProxy(url.group("host"), port, login.map(ProxyResolver::basic))
        : new SocksProxy(url.group("host"), port, !scheme.equals("socks5"), login);
  }

  private static ConnectFailureException unusable(String name) {
    return new ConnectFailureException(
        "The variable %s does not name an HTTP or SOCKS5 proxy. It looks like http://proxy:3128 or socks5h://proxy:1080."
            .formatted(name));
  }

  private static String basic(String login) {
    return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
  }
}
