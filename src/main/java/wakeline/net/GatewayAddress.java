package wakeline.net;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Says where a gateway listens. It never holds a secret, so it is safe to show and to log.
 *
 * @param host lower case; an IPv6 address keeps its brackets
 * @param prefix empty, or a path with a leading slash and no trailing one
 */
public record GatewayAddress(boolean secure, String host, int port, String prefix) {
  /** Hermes listens on this port by default. */
  public static final int HERMES_PORT = 9119;

  private static final Pattern TOKEN = Pattern.compile("[?&]token=([^&#\\s]+)");
  private static final Pattern WRAPPING =
      Pattern.compile("^[\\s\\p{Z}\\p{Cf}\\p{Pi}\"'`<]+|[\\s\\p{Z}\\p{Cf}\\p{Pf}\"'`>]+$");
  private static final Pattern MISTYPED_SCHEME =
      Pattern.compile("(?i)(http|ws)s?(:/[^/]|:?//?$|//|:[^/\\d])");
  private static final Pattern BARE_IPV6 =
      Pattern.compile("^\\p{XDigit}*(:[\\p{XDigit}.]*){2,}(%\\w+)?(?=/|$)");

  /** This matches the API's own routes, and the pages of the dashboard and its bundled plugins. */
  private static final Pattern OWN_ROUTE =
      Pattern.compile(
          "(?i)(/+(api/(ws|status)|(auth/)?login|auth/callback|index\\.html|achievements|analytics"
              + "|channels|chat|config|cron|docs|env|files|kanban|logs|mcp|models|pairing|plugins"
              + "|profiles(/new)?|sessions|skills|system|webhooks))?/*$");

  private static final Pattern PADDED_SEPARATOR =
      Pattern.compile("[\\s\\p{Z}]*([:/]|$)[\\s\\p{Z}]*");
  private static final Pattern AUTHORITY = Pattern.compile("://[^/]*");
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

  /**
   * Parses an address as people paste it. With neither scheme nor port it gets Hermes's default
   * port. With no scheme, a host that {@link HostNames#looksPublic} gets https.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public static GatewayAddress parse(String typed) {
    return parse(typed, HERMES_PORT);
  }

  /** Parses an address of a product that has another default port. */
  static GatewayAddress parse(String typed, int defaultPort) {
    return parse(typed, defaultPort, HostNames::looksPublic);
  }

  /** Parses an address, and lets the caller say which hosts get https if no scheme is typed. */
  public static GatewayAddress parse(String typed, int defaultPort, Predicate<String> meansHttps) {
    // The query may hold a token with any character in it, and is no part of the address.
    String text = unwrap(typed).replaceFirst("(?s)[?#].*", "");
    text = PADDED_SEPARATOR.matcher(text).replaceAll("$1");
    if (text.isEmpty()) {
      throw new IllegalArgumentException("Enter the gateway's address, such as localhost:9119.");
    }
    if (MISTYPED_SCHEME.matcher(text).lookingAt()) {
      throw notAnAddress("the scheme must be followed by :// and a host name");
    }
    boolean hasScheme = text.contains("://");
    text = BARE_IPV6.matcher(text).replaceFirst("[$0]");
    String url = hasScheme ? text : "http://" + text;
    URI uri;
    try {
      // URI takes no underscore in a host, so it checks a stand-in of the same length.
      uri =
          new URI(
                  AUTHORITY
                      .matcher(url)
                      .replaceFirst(it -> Matcher.quoteReplacement(it.group().replace('_', 'x'))))
              .parseServerAuthority();
    } catch (URISyntaxException e) {
      // The exception's own message repeats the input, which may hold a token.
      throw notAnAddress(e.getReason().toLowerCase(Locale.ROOT));
    }
    if (uri.getHost() == null || uri.getScheme() == null) {
      throw notAnAddress("no host name");
    }
    if (uri.getUserInfo() != null) {
      throw notAnAddress("it holds a user name");
    }
    int hostStart = url.indexOf("://") + "://".length();
    String host =
        url.substring(hostStart, hostStart + uri.getHost().length()).toLowerCase(Locale.ROOT);
    boolean secure =
        hasScheme ? isSecure(uri.getScheme()) : uri.getPort() == 443 || meansHttps.test(host);
    int port = uri.getPort() >= 0 ? uri.getPort() : secure ? 443 : hasScheme ? 80 : defaultPort;
    if (port < 1 || port > 65535) {
      throw notAnAddress("a port is between 1 and 65535");
    }
    String prefix = prefixOf(uri.getRawPath());
    return new GatewayAddress(secure, host, port, prefix);
  }

  private static String prefixOf(String path) {
    return OWN_ROUTE.matcher(path).replaceFirst("");
  }

  /** Returns the token in a pasted address that ends in {@code ?token=…}. */
  public static Optional<String> tokenIn(String typed) {
    Matcher token = TOKEN.matcher(unwrap(typed));
    return token.find() ? Optional.of(decode(token.group(1))) : Optional.empty();
  }

  /** Decodes a pasted token. A plus or a stray percent sign is kept, since it was never encoded. */
  public static String decode(String token) {
    try {
      return URLDecoder.decode(token.replace("+", "%2B"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return token;
    }
  }

  /** Drops the quotes, brackets and invisible characters that come along with a copy. */
  private static String unwrap(String typed) {
    return WRAPPING.matcher(typed).replaceAll("");
  }

  private static boolean isSecure(String scheme) {
    return switch (scheme.toLowerCase(Locale.ROOT)) {
      case "http", "ws" -> false;
      case "https", "wss" -> true;
      default -> throw notAnAddress("it must start with http, https, ws or wss");
    };
  }

  private static IllegalArgumentException notAnAddress(String reason) {
    return new IllegalArgumentException(
        "That is not a gateway address (" + reason + "). It looks like localhost:9119.");
  }

  public URI http(String route) {
    return URI.create(base() + route);
  }

  public URI webSocket(String route) {
    return URI.create((secure ? "wss://" : "ws://") + hostAndPort() + prefix + route);
  }

  /** Returns a request's target, in ASCII. */
  public String path(String route) {
    return URI.create("http://host" + prefix + route)
        .toASCIIString()
        .substring("http://host".length());
  }

  /** Leaves out the scheme's default port, as browsers do. */
  public String hostHeader() {
    return port == (secure ? 443 : 80) ? host : hostAndPort();
  }

  public String hostAndPort() {
    return host + ":" + port;
  }

  public boolean isLoopback() {
    return LOOPBACK.matcher(host).matches();
  }

  /** Returns the canonical form, which {@link #parse} reads back unchanged. */
  @Override
  public String toString() {
    // A prefix such as /chat would be taken for a page, unless a route follows it.
    return prefixOf(prefix).equals(prefix) ? base() : base() + "/api/ws";
  }

  private String base() {
    return (secure ? "https://" : "http://") + hostAndPort() + prefix;
  }
}
