package wakeline.kurahi;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import wakeline.link.GatewayHttp;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.link.TroubleException;

/** {@code GET /health}, which is public, and so also tells Kurahi from other servers. */
public final class HealthRoute {
  private static final Duration DEADLINE = Duration.ofSeconds(5);
  private static final Duration GLANCE = Duration.ofSeconds(2);
  private static final Set<String> STATUSES = Set.of("healthy", "degraded", "unhealthy");

  private HealthRoute() {}

  /**
   * Whether what answers there is Kurahi. No secret is sent.
   *
   * @throws TroubleException if nothing answers within two seconds
   */
  public static boolean isKurahi(Route route) throws TroubleException {
    try (Passage passage = route.open()) {
      var http = new GatewayHttp(passage, GLANCE);
      return isReport(Json.parse(http.send("GET", "/health", Map.of(), null).body()));
    }
  }

  /** Status, version and uptime. */
  static JsonNode anonymous(Passage passage) throws TroubleException {
    return get(passage, Map.of());
  }

  /** An unhealthy gateway answers 503, with the same body. */
  private static JsonNode get(Passage passage, Map<String, String> headers)
      throws TroubleException {
    var http = new GatewayHttp(passage, DEADLINE);
    GatewayHttp.Response response = http.send("GET", "/health", headers, null);
    JsonNode report = Json.parse(response.body());
    if (!isReport(report)) {
      throw new TroubleException(http.stranger(response, "Kurahi"));
    }
    return report;
  }

  private static boolean isReport(JsonNode body) {
    return STATUSES.contains(body.path("status").asText())
        && body.path("version").isTextual()
        && body.path("uptime").isNumber();
  }
}
