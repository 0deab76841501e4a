package wakeline.gateway;

import java.util.Comparator;
import java.util.Map;
import wakeline.net.GatewayAddress;
import wakeline.net.route.DirectRoute;

/**
 * The keychain's form of an access proxy's headers: the origin that they were given for, and then a
 * line for each header. No other origin ever gets them.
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
