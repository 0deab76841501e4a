package wakeline.kurahi.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import wakeline.link.Checkup;
import wakeline.link.GatewayHttp;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.link.TroubleException;

/** {@code GET /health}, which is public, and so also tells Kurahi from other servers. */
public final class HealthApi {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(2);
  private static final Set<String> STATUSES = Set.of("healthy", "degraded", "unhealthy");

  private HealthApi() {}

  /**
   * Whether what answers there is Kurahi. No secret is sent.
   *
   * @throws TroubleException if nothing answers within two seconds
   */
  public static boolean isKurahi(Route route) throws TroubleException {
    try (Passage passage = route.open()) {
      var http = new GatewayHttp(passage, PROBE_TIMEOUT);
      return isReport(KurahiJson.parse(http.send("GET", "/health", Map.of(), null).body()));
    }
  }

  /** The token goes only to a server that has just answered as Kurahi. */
  public static HealthResponse fetch(KurahiEndpoint endpoint) {
    try (Passage passage = endpoint.route().open()) {
      try {
        JsonNode open = anonymous(passage);
        return new HealthResponse.Answered(withToken(passage, endpoint.token()).orElse(open));
      } catch (TroubleException e) {
        try (var probe = new Checkup(passage, PROBE_TIMEOUT)) {
          probe.connect();
        }
        return new HealthResponse.Unanswered(e.trouble().sentence());
      }
    } catch (TroubleException e) {
      return new HealthResponse.Unreachable(e.trouble().sentence());
    }
  }

  /** Kurahi answers a wrong token as it does none, and only the pid shows the difference. */
  private static Optional<JsonNode> withToken(Passage passage, OwnerToken owner) {
    try {
      String token = owner.get();
      if (token.isEmpty()) {
        return Optional.empty();
      }
      JsonNode report = get(passage, Map.of("Authorization", "Bearer " + token));
      if (!report.has("pid")) {
        owner.refused();
      }
      return Optional.of(report);
    } catch (TroubleException publicPartWillDo) {
      return Optional.empty();
    }
  }

  /** Status, version and uptime. */
  static JsonNode anonymous(Passage passage) throws TroubleException {
    return get(passage, Map.of());
  }

  /** An unhealthy gateway answers 503, with the same body. */
  private static JsonNode get(Passage passage, Map<String, String> headers)
      throws TroubleException {
    var http = new GatewayHttp(passage, TIMEOUT);
    GatewayHttp.Response response = http.send("GET", "/health", headers, null);
    JsonNode report = KurahiJson.parse(response.body());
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
