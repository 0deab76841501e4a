package wakeline.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.hermes.SessionCookie.Webapp;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.http.GatewayHttp.Response;

/**
 * The sign-in routes of a gated Hermes. No sentence quotes an answer, which may echo a secret. Only
 * a refusal by Hermes itself is a {@link ConnectFailure.Kind#SIGN_IN} trouble.
 */
record Gate(GatewayHttp http) {

  /** How the gateway lets people in. Providers are in the gateway's order. */
  record Ways(boolean gated, boolean browser, List<Provider> providers) {
    Optional<Provider> passwordProvider() {
      return providers.stream().filter(Provider::takesPassword).findFirst();
    }
  }

  record Provider(String name, boolean takesPassword) {}

  /** Whether Hermes's gate turned the request away, as opposed to a proxy in front of it. */
  static boolean turnedAway(Response response) {
    return response.status() == 401
        && Json.text(Json.parse(response.body()), "error")
            .matches("unauthenticated|session_expired");
  }

  static ConnectFailureException refusal(String sentence) {
    return new ConnectFailureException(new ConnectFailure(ConnectFailure.Kind.SIGN_IN, sentence));
  }

  /** Tells a connection's addresses apart. It stays the same from one SSH tunnel to the next. */
  String id() {
    return http.name() + http.address().prefix();
  }

  boolean isGated() throws ConnectFailureException {
    return saysGated(status());
  }

  Ways ways() throws ConnectFailureException {
    JsonNode status = status();
    if (!saysGated(status)) {
      return new Ways(false, false, List.of());
    }
    Response response = http.send("GET", "/api/auth/providers", Map.of(), null);
    JsonNode providers = Json.parse(response.body()).path("providers");
    if (!providers.isArray()) {
      throw fault(response);
    }
    return new Ways(
        true,
        status.path("auth_flows").valueStream().anyMatch(way -> way.asText().equals("native_pkce")),
        providers
            .valueStream()
            .map(
                it -> new Provider(Json.text(it, "name"), it.path("supports_password").asBoolean()))
            .toList());
  }

  Grant logIn(String provider, Grant.Account account, Map<String, Boolean> verdicts)
      throws ConnectFailureException {
    Response response =
        post(
            "/auth/password-login",
            Json.object()
                .put("provider", provider)
                .put("username", account.user())
                .put("password", account.password()));
    String access = SessionCookie.ACCESS.in(response);
    if (!access.isEmpty()) {
      String refresh = SessionCookie.REFRESH.in(response);
      return new Grant(provider, access, refresh, Webapp.in(response), account, verdicts)
          .withVerdict(this, true);
    }
    if (says(response, 401, "Invalid credentials")) {
      throw refusal("The gateway refused that user name or password.");
    }
    if (says(response, 404, "Unknown provider")) {
      throw refusal("This gateway does not take a password.");
    }
    if (Json.parse(response.body()).path("ok").asBoolean()) {
      throw passing("The password is right, but no cookie arrived. A proxy may be removing it.");
    }
    throw fault(response);
  }

  /** Where the browser starts. Given no provider's name, Hermes lets the user choose. */
  URI authorization(Ways ways, String challenge, URI redirect, String state) {
    String provider =
        ways.providers().size() == 1
            ? "provider=" + URLEncoder.encode(ways.providers().getFirst().name(), UTF_8) + "&"
            : "";
    return http.address()
        .http(
            "/auth/native/authorize?%scode_challenge=%s&code_challenge_method=S256&redirect_uri=%s&state=%s"
                .formatted(
                    provider, challenge, URLEncoder.encode(redirect.toString(), UTF_8), state));
  }

  Grant redeem(String code, String verifier) throws ConnectFailureException {
    Response response =
        post("/auth/native/token", Json.object().put("code", code).put("code_verifier", verifier));
    if (says(response, 400, "Invalid or expired")) {
      throw refusal("The sign-in expired before it was complete. Try again.");
    }
    String provider = Json.text(Json.parse(response.body()), "provider");
    return bearer(new Grant(provider, "", "", Webapp.NONE, null, Map.of(id(), true)), response);
  }

  /** Spends the refresh token. Empty if Hermes says that the session is over. */
  Optional<Grant> refresh(Grant grant) throws ConnectFailureException {
    if (grant.refresh().isEmpty()) {
      return Optional.empty();
    }
    if (grant.account() == null) {
      Response response =
          post(
              "/auth/native/refresh",
              Json.object()
                  .put("refresh_token", grant.refresh())
                  .put("provider", grant.provider()));
      return turnedAway(response) ? Optional.empty() : Optional.of(bearer(grant, response));
    }
    // Cookies have no refresh route: any gated one rotates them, even when it then fails.
    Map<String, String> cookie =
        SessionCookie.REFRESH.header(grant.refresh(), grant.provider(), grant.webapp());
    Response response = http.send("GET", "/api/auth/me", cookie, null);
    String access = SessionCookie.ACCESS.in(response);
    if (!access.isEmpty()) {
      return Optional.of(grant.with(access, SessionCookie.REFRESH.in(response)));
    }
    if (turnedAway(response)) {
      return Optional.empty();
    }
    throw fault(response);
  }

  private Grant bearer(Grant old, Response response) throws ConnectFailureException {
    JsonNode tokens = Json.parse(response.body());
    String access = Json.text(tokens, "access_token");
    // Anything else could not go in a header, and the JDK's complaint would quote it.
    if (!access.matches("[!-~]+")) {
      throw fault(response);
    }
    return old.with(access, Json.text(tokens, "refresh_token"));
  }

  private JsonNode status() throws ConnectFailureException {
    return new RestExchange(http, new SessionToken("")).status();
  }

  private static boolean saysGated(JsonNode status) {
    return status.path("auth_required").asBoolean();
  }

  private Response post(String route, JsonNode body) throws ConnectFailureException {
    return http.send("POST", route, Map.of(), body.toString());
  }

  private ConnectFailureException fault(Response response) {
    if (response.status() == 429) {
      return passing("The gateway has had too many sign-in attempts. Wait a minute.");
    }
    if (says(response, 503, "unreachable")) {
      return passing("The gateway cannot reach its sign-in provider just now.");
    }
    if (says(response, 503, "no auth providers")) {
      return passing("The gateway wants a sign-in, but has no sign-in provider set up.");
    }
    return new ConnectFailureException(http.explainForeign(response));
  }

  private static boolean says(Response response, int status, String words) {
    return response.status() == status
        && Json.text(Json.parse(response.body()), "detail").contains(words);
  }

  private static ConnectFailureException passing(String sentence) {
    return new ConnectFailureException(ConnectFailure.network(sentence));
  }
}
