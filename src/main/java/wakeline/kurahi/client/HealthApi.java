package wakeline.kurahi.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import wakeline.io.Json;
import wakeline.link.diagnosis.NetworkProbe;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/** Requests {@code GET /health}, which is public, and so also tells Kurahi from other servers. */
public final class HealthApi {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(2);
  private static final Set<String> STATUSES = Set.of("healthy", "degraded", "unhealthy");

  private HealthApi() {}

  /**
   * Returns whether what answers there is Kurahi. No secret is sent.
   *
   * @throws ConnectFailureException if nothing answers within two seconds
   */
  public static boolean isKurahi(Route route) throws ConnectFailureException {
    try (OpenRoute openRoute = route.open()) {
      var http = new GatewayHttp(openRoute, PROBE_TIMEOUT);
      return isReport(Json.parse(http.send("GET", "/health", Map.of(), null).body()));
    }
  }

  /** The token goes only to a server that has just answered as Kurahi. */
  public static HealthResponse fetch(KurahiEndpoint endpoint) {
    try (OpenRoute openRoute = endpoint.route().open()) {
      try {
        JsonNode open = anonymous(openRoute);
        return new HealthResponse.Answered(withToken(openRoute, endpoint.token()).orElse(open));
      } catch (ConnectFailureException e) {
        try (var probe = new NetworkProbe(openRoute, PROBE_TIMEOUT)) {
          probe.connect();
        }
        return new HealthResponse.Unanswered(e.failure().message());
      }
    } catch (ConnectFailureException e) {
      return new HealthResponse.Unreachable(e.failure().message());
    }
  }

  /** Kurahi answers a wrong token as it does none, and only the pid shows the difference. */
  private static Optional<JsonNode> withToken(OpenRoute openRoute, OwnerToken owner) {
    try {
      String token = owner.get();
      if (token.isEmpty()) {
        return Optional.empty();
      }
      JsonNode report = get(openRoute, Map.of("Authorization", "Bearer " + token));
      if (!report.has("pid")) {
        owner.refused();
      }
      return Optional.of(report);
    } catch (ConnectFailureException publicPartWillDo) {
      return Optional.empty();
    }
  }

  static JsonNode anonymous(OpenRoute openRoute) throws ConnectFailureException {
    return get(openRoute, Map.of());
  }

  /** An unhealthy gateway answers 503, with the same body. */
  private static JsonNode get(OpenRoute openRoute, Map<String, String> headers)
      throws ConnectFailureException {
    var http = new GatewayHttp(openRoute, TIMEOUT);
    GatewayHttp.Response response = http.send("GET", "/health", headers, null);
    JsonNode report = Json.parse(response.body());
    if (!isReport(report)) {
      throw new ConnectFailureException(http.explainForeign(response, "Kurahi"));
    }
    return report;
  }

  private static boolean isReport(JsonNode body) {
    return STATUSES.contains(body.path("status").asText())
        && body.path("version").isTextual()
        && body.path("uptime").isNumber();
  }
}
