package wakeline.net.route;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import wakeline.loop.BlockingExecutor;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.Remedy;
import wakeline.net.proxy.ProxyResolver;
import wakeline.net.tls.TlsTrust;

/**
 * Reaches an address directly, or through the system's proxy if one applies.
 *
 * @param headers for an access proxy; they go with every request, and to this origin only
 */
public record DirectRoute(
    GatewayAddress address,
    TlsTrust trust,
    Map<String, String> headers,
    ProxyResolver proxyResolver,
    PlainHttpPolicy plainHttp)
    implements Route {
  private static final Duration LOOKUP_TIMEOUT = Duration.ofSeconds(2);
  private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern VALUE = Pattern.compile("[\\t -~]+");
  private static final Pattern RESERVED =
      Pattern.compile(
          "(?i)host|connection|upgrade|expect|te|trailer|keep-alive|(transfer|accept)-encoding"
              + "|content-(length|type|encoding)|(sec-websocket|proxy)-.*|x-hermes-session-token");
  private static final Pattern PADDING =
      Pattern.compile("^[\\s\\p{Z}\\p{Cf}]+|[\\s\\p{Z}\\p{Cf}]+$");

  public DirectRoute {
    headers.forEach((name, value) -> check(name, value, "A header"));
    headers = Map.copyOf(headers);
  }

  public DirectRoute(GatewayAddress address, TlsTrust trust, Map<String, String> headers) {
    this(address, trust, headers, ProxyResolver.system(), PlainHttpPolicy.PRIVATE_ONLY);
  }

  /**
   * Reads lines of {@code Name: value}, skipping blank ones.
   *
   * @throws IllegalArgumentException with a sentence that names the line and quotes none of it,
   *     since a secret pasted alone can look like a name
   */
  public static Map<String, String> parseHeaders(String lines) {
    Map<String, String> headers = new LinkedHashMap<>();
    List<String> all = lines.lines().map(DirectRoute::trim).toList();
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).isEmpty()) {
        continue;
      }
      String subject = "Header line " + (i + 1);
      String[] parts = all.get(i).split(":", 2);
      if (parts.length < 2) {
        throw new IllegalArgumentException(subject + " has no colon. Write it as Name: value.");
      }
      String name = trim(parts[0]);
      String value = trim(parts[1]);
      check(name, value, subject);
      if (headers.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
        throw new IllegalArgumentException(subject + " repeats the name of an earlier line.");
      }
      headers.put(name, value);
    }
    return Collections.unmodifiableMap(headers);
  }

  private static String trim(String text) {
    return PADDING.matcher(text).replaceAll("");
  }

  private static void check(String name, String value, String subject) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          subject + " needs a name of letters, digits and hyphens before its colon.");
    }
    if (RESERVED.matcher(name).matches()) {
      throw new IllegalArgumentException(subject + " names a header that only Wakeline may set.");
    }
    if (value.isEmpty()) {
      throw new IllegalArgumentException(subject + " has no value.");
    }
    if (!VALUE.matcher(value).matches()) {
      throw new IllegalArgumentException(
          subject + " has a control character or one outside ASCII in its value. Copy it again.");
    }
  }

  @Override
  public OpenRoute open() throws ConnectFailureException {
    var transport =
        new TransportOptions(
            address.hostAndPort(),
            trust,
            headers,
            proxyResolver.resolve(address),
            plainHttp,
            Remedy.Advice.NONE);
    return new OpenRoute(address, transport, () -> {});
  }

  /**
   * Returns the failure that a dial would meet now for lack of the user's permission, if any. This
   * only looks up names and gives up after a moment, since each socket is checked again.
   */
  public Optional<ConnectFailure> plainHttpRefusal() {
    if (address.secure() || address.isLoopback()) {
      return Optional.empty();
    }
    try {
      var _ = BlockingExecutor.call("look-up", LOOKUP_TIMEOUT, () -> DialPlan.of(open()));
      return Optional.empty();
    } catch (ConnectFailureException e) {
      return Optional.of(e.failure()).filter(it -> it.remedy() == Remedy.ALLOW_PLAIN_HTTP);
    } catch (IOException | TimeoutException unknown) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return "DirectRoute[" + address + "]";
  }
}
