package wakeline.link;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * To an address, through the system's proxy if it has one.
 *
 * @param headers for an access proxy; they go with every request, and to this origin only
 */
public record DirectRoute(
    GatewayAddress address,
    Trust trust,
    Map<String, String> headers,
    Proxies proxies,
    PlainHttpPolicy plainHttp)
    implements Route {
  private static final Duration LOOK_UP = Duration.ofSeconds(2);
  private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern VALUE = Pattern.compile("[\\t -~]+");
  private static final Pattern RESERVED =
      Pattern.compile(
          "(?i)host|connection|upgrade|expect|te|trailer|keep-alive|(transfer|accept)-encoding"
              + "|content-(length|type|encoding)|(sec-websocket|proxy)-.*|x-hermes-session-token");
  private static final Pattern PADDING =
      Pattern.compile("^[\\s\\p{Z}\\p{Cf}]+|[\\s\\p{Z}\\p{Cf}]+$");

  /**
   * Checks the headers.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public DirectRoute {
    headers.forEach((name, value) -> check(name, value, "A header"));
    headers = Map.copyOf(headers);
  }

  public DirectRoute(GatewayAddress address, Trust trust, Map<String, String> headers) {
    this(address, trust, headers, Proxies.system(), PlainHttpPolicy.PRIVATE_ONLY);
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
      String which = "Header line " + (i + 1);
      String[] parts = all.get(i).split(":", 2);
      if (parts.length < 2) {
        throw new IllegalArgumentException(which + " has no colon. Write it as Name: value.");
      }
      String name = trim(parts[0]);
      String value = trim(parts[1]);
      check(name, value, which);
      if (headers.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
        throw new IllegalArgumentException(which + " repeats the name of an earlier line.");
      }
      headers.put(name, value);
    }
    return Collections.unmodifiableMap(headers);
  }

  private static String trim(String text) {
    return PADDING.matcher(text).replaceAll("");
  }

  private static void check(String name, String value, String which) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          which + " needs a name of letters, digits and hyphens before its colon.");
    }
    if (RESERVED.matcher(name).matches()) {
      throw new IllegalArgumentException(which + " names a header that only Wakeline may set.");
    }
    if (value.isEmpty()) {
      throw new IllegalArgumentException(which + " has no value.");
    }
    if (!VALUE.matcher(value).matches()) {
      throw new IllegalArgumentException(
          which + " has a control character or one outside ASCII in its value. Copy it again.");
    }
  }

  @Override
  public Passage open() throws TroubleException {
    var transport =
        new Transport(
            address.hostAndPort(),
            trust,
            headers,
            proxies.choose(address),
            plainHttp,
            Remedy.Advice.SILENT);
    return new Passage(address, transport, () -> {});
  }

  /**
   * Why a dial would be refused now for want of the user's permission, if it would. This only looks
   * up names, and gives up after a moment: each socket is checked again when it is dialled.
   */
  public Optional<Trouble> plainHttpRefusal() {
    if (address.secure() || address.isLoopback()) {
      return Optional.empty();
    }
    try {
      var _ = BlockingCall.within(LOOK_UP, () -> DialPlan.of(open()));
      return Optional.empty();
    } catch (TroubleException e) {
      return Optional.of(e.trouble()).filter(it -> it.remedy() == Remedy.ALLOW_PLAIN_HTTP);
    } catch (IOException unknown) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return "DirectRoute[" + address + "]";
  }
}
