package wakeline.hermes.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.io.Json;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.Remedy;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.OpenRoute;

/** Sends requests over one open route, and explains every response but a success to the user. */
public record RestExchange(GatewayHttp http, Credentials credentials) {
  /** A request fails when none of its bytes has moved for this long. */
  static final Duration STALL_TIMEOUT = Duration.ofSeconds(20);

  private static final int MAX_QUOTED_CHARS = 300;

  public RestExchange(OpenRoute openRoute, Credentials credentials) {
    this(http(openRoute), credentials);
  }

  /** Returns whether Hermes itself demands a sign-in, and not a proxy in front of it. */
  public static boolean isUnauthorized(GatewayHttp.Response response) {
    return response.status() == 401
        && Json.text(Json.parse(response.body()), "error")
            .matches("unauthenticated|session_expired");
  }

  public static GatewayHttp http(OpenRoute openRoute) {
    return new GatewayHttp(openRoute, STALL_TIMEOUT);
  }

  public JsonNode send(String method, String route, @Nullable JsonNode body)
      throws ConnectFailureException {
    return request(method, route, body).orThrow();
  }

  RestResponse request(String method, String route, @Nullable JsonNode body)
      throws ConnectFailureException {
    return read(credentials.send(http, method, route, body == null ? null : body.toString()));
  }

  RestResponse read(GatewayHttp.Response response) {
    JsonNode json = Json.parse(response.body());
    boolean good = response.status() / 100 == 2 && json.isContainerNode();
    return new RestResponse(
        response.status(),
        json,
        response.header("Date").flatMap(RestExchange::date),
        good ? Optional.empty() : Optional.of(explain(response, json)));
  }

  private static Optional<Instant> date(String header) {
    try {
      return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** Succeeds only if this is Hermes and it accepts the credentials. */
  public void checkAccess() throws ConnectFailureException {
    status();
    send("GET", "/api/sessions?limit=1", null);
  }

  /** Returns the status, which is public and so identifies the server without the credentials. */
  public JsonNode status() throws ConnectFailureException {
    GatewayHttp.Response status = http.send("GET", "/api/status", Map.of(), null);
    JsonNode json = Json.parse(status.body());
    if (Json.text(json, "detail").startsWith("Invalid Host header")) {
      throw new ConnectFailureException(
          "Hermes does not answer to the name %s. Connect over SSH, or give Hermes a password (dashboard.basic_auth) and start it with --host 0.0.0.0, which answers to any name."
              .formatted(http.address().host()));
    }
    if (!json.has("gateway_running")) {
      throw new ConnectFailureException(http.explainForeign(status));
    }
    return json;
  }

  private ConnectFailure explain(GatewayHttp.Response response, JsonNode body) {
    int status = response.status();
    boolean gated = isUnauthorized(response);
    String detail = Json.text(body, "detail");
    if (status == 401 && (gated || detail.equals("Unauthorized"))) {
      return http.withAdvice(
          new ConnectFailure(ConnectFailure.Kind.SIGN_IN, credentials.refusalMessage(gated))
              .with(remedyForRefusal(gated)));
    }
    if (status == 404 && detail.startsWith("Profile ")) {
      return ConnectFailure.network(
          quotable(detail) + " Create it there, or save a new connection with another profile.");
    }
    if (!detail.isEmpty()) {
      return ConnectFailure.network(
          "The gateway answered HTTP " + status + ": " + quotable(detail));
    }
    return http.explainForeign(response);
  }

  private Remedy remedyForRefusal(boolean gated) {
    if (!gated) {
      return Remedy.ENTER_TOKEN;
    }
    return credentials.isToken() ? Remedy.USE_LOGIN : Remedy.NONE;
  }

  /** Removes secrets, because the message is shown and logged and a server may echo the request. */
  private String quotable(String detail) {
    String line = credentials.redact(detail).replaceAll("[\\s\\p{Cc}]+", " ");
    return line.length() > MAX_QUOTED_CHARS ? line.substring(0, MAX_QUOTED_CHARS) + "…" : line;
  }
}
