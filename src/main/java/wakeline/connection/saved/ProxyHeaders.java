package wakeline.connection.saved;

import java.util.Comparator;
import java.util.Map;
import wakeline.net.GatewayAddress;
import wakeline.net.route.DirectRoute;

/**
 * An access proxy's headers, as the keychain holds them: the one origin that they were given for,
 * then a line for each. A connection's other addresses, and one that is edited, never get them.
 */
public final class ProxyHeaders {
  private ProxyHeaders() {}

  /** Binds the lines to the connection's first https URL, or else to its first URL. */
  public static String bind(String lines, SavedConnection connection) {
    return connection.urls().stream()
        .filter(_ -> !lines.isBlank())
        .min(Comparator.comparing(address -> !address.secure()))
        .map(address -> origin(address) + "\n" + lines)
        .orElse("");
  }

  public static Map<String, String> forAddress(String stored, GatewayAddress address) {
    String heading = origin(address) + "\n";
    return stored.startsWith(heading)
        ? DirectRoute.parseHeaders(stored.substring(heading.length()))
        : Map.of();
  }

  private static String origin(GatewayAddress address) {
    return new GatewayAddress(address.secure(), address.host(), address.port(), "").toString();
  }
}
