package wakeline.hermes.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.hermes.rest.SessionCookie.Webapp;
import wakeline.io.Json;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.http.GatewayHttp.Response;

/**
 * The sign-in routes of a gated Hermes. No sentence quotes an answer, which may echo a secret. Only
 * a refusal by Hermes itself is a {@link ConnectFailure.Kind#SIGN_IN} trouble.
 */
public record AuthApi(GatewayHttp http) {

  /** How the gateway lets people in. Providers are in the gateway's order. */
  public record SignInOptions(boolean gated, boolean browser, List<Provider> providers) {
    public Optional<Provider> passwordProvider() {
      return providers.stream().filter(Provider::takesPassword).findFirst();
    }
  }

  public record Provider(String name, boolean takesPassword) {}

  /** Whether Hermes's gate turned the request away, as opposed to a proxy in front of it. */
  public static boolean isUnauthorized(Response response) {
    return response.status() == 401
        && Json.text(Json.parse(response.body()), "error")
            .matches("unauthenticated|session_expired");
  }

  public static ConnectFailureException refusal(String message) {
    return new ConnectFailureException(new ConnectFailure(ConnectFailure.Kind.SIGN_IN, message));
  }

  /** Tells a connection's addresses apart. It stays the same from one SSH tunnel to the next. */
  public String id() {
    return http.name() + http.address().prefix();
  }

  public boolean isGated() throws ConnectFailureException {
    return requiresAuth(status());
  }

  public SignInOptions signInOptions() throws ConnectFailureException {
    JsonNode status = status();
    if (!requiresAuth(status)) {
      return new SignInOptions(false, false, List.of());
    }
    Response response = http.send("GET", "/api/auth/providers", Map.of(), null);
    JsonNode providers = Json.parse(response.body()).path("providers");
    if (!providers.isArray()) {
      throw unexpected(response);
    }
    return new SignInOptions(
        true,
        status
            .path("auth_flows")
            .valueStream()
            .anyMatch(flow -> flow.asText().equals("native_pkce")),
        providers
            .valueStream()
            .map(
                it -> new Provider(Json.text(it, "name"), it.path("supports_password").asBoolean()))
            .toList());
  }

  public StoredSignIn logIn(
      String provider, StoredSignIn.Account account, Map<String, Boolean> acceptance)
      throws ConnectFailureException {
    Response response =
        post(
            "/auth/password-login",
            Json.object()
                .put("provider", provider)
                .put("username", account.user())
                .put("password", account.password()));
    String access = SessionCookie.ACCESS.readFrom(response);
    if (!access.isEmpty()) {
      String refresh = SessionCookie.REFRESH.readFrom(response);
      return new StoredSignIn(
              provider, access, refresh, Webapp.readFrom(response), account, acceptance)
          .withAcceptance(this, true);
    }
    if (hasError(response, 401, "Invalid credentials")) {
      throw refusal("The gateway refused that user name or password.");
    }
    if (hasError(response, 404, "Unknown provider")) {
      throw refusal("This gateway does not take a password.");
    }
    if (Json.parse(response.body()).path("ok").asBoolean()) {
      throw transientFailure(
          "The password is right, but no cookie arrived. A proxy may be removing it.");
    }
    throw unexpected(response);
  }

  /** Where the browser starts. Given no provider's name, Hermes lets the user choose. */
  public URI authorization(
      SignInOptions signInOptions, String challenge, URI redirect, String state) {
    String provider =
        signInOptions.providers().size() == 1
            ? "provider="
                + URLEncoder.encode(signInOptions.providers().getFirst().name(), UTF_8)
                + "&"
            : "";
    return http.address()
        .http(
            "/auth/native/authorize?%scode_challenge=%s&code_challenge_method=S256&redirect_uri=%s&state=%s"
                .formatted(
                    provider, challenge, URLEncoder.encode(redirect.toString(), UTF_8), state));
  }

  public StoredSignIn redeem(String code, String verifier) throws ConnectFailureException {
    Response response =
        post("/auth/native/token", Json.object().put("code", code).put("code_verifier", verifier));
    if (hasError(response, 400, "Invalid or expired")) {
      throw refusal("The sign-in expired before it was complete. Try again.");
    }
    String provider = Json.text(Json.parse(response.body()), "provider");
    return bearer(
        new StoredSignIn(provider, "", "", Webapp.NONE, null, Map.of(id(), true)), response);
  }

  /** Spends the refresh token. Empty if Hermes says that the session is over. */
  public Optional<StoredSignIn> refresh(StoredSignIn signIn) throws ConnectFailureException {
    if (signIn.refresh().isEmpty()) {
      return Optional.empty();
    }
    if (signIn.account() == null) {
      Response response =
          post(
              "/auth/native/refresh",
              Json.object()
                  .put("refresh_token", signIn.refresh())
                  .put("provider", signIn.provider()));
      return isUnauthorized(response) ? Optional.empty() : Optional.of(bearer(signIn, response));
    }
    // Cookies have no refresh route: any gated one rotates them, even when it then fails.
    Map<String, String> cookie =
        SessionCookie.REFRESH.header(signIn.refresh(), signIn.provider(), signIn.webapp());
    Response response = http.send("GET", "/api/auth/me", cookie, null);
    String access = SessionCookie.ACCESS.readFrom(response);
    if (!access.isEmpty()) {
      return Optional.of(signIn.withTokens(access, SessionCookie.REFRESH.readFrom(response)));
    }
    if (isUnauthorized(response)) {
      return Optional.empty();
    }
    throw unexpected(response);
  }

  private StoredSignIn bearer(StoredSignIn old, Response response) throws ConnectFailureException {
    JsonNode tokens = Json.parse(response.body());
    String access = Json.text(tokens, "access_token");
    // Anything else could not go in a header, and the JDK's complaint would quote it.
    if (!access.matches("[!-~]+")) {
      throw unexpected(response);
    }
    return old.withTokens(access, Json.text(tokens, "refresh_token"));
  }

  private JsonNode status() throws ConnectFailureException {
    return new RestExchange(http, new SessionToken("")).status();
  }

  private static boolean requiresAuth(JsonNode status) {
    return status.path("auth_required").asBoolean();
  }

  private Response post(String route, JsonNode body) throws ConnectFailureException {
    return http.send("POST", route, Map.of(), body.toString());
  }

  private ConnectFailureException unexpected(Response response) {
    if (response.status() == 429) {
      return transientFailure("The gateway has had too many sign-in attempts. Wait a minute.");
    }
    if (hasError(response, 503, "unreachable")) {
      return transientFailure("The gateway cannot reach its sign-in provider just now.");
    }
    if (hasError(response, 503, "no auth providers")) {
      return transientFailure("The gateway wants a sign-in, but has no sign-in provider set up.");
    }
    return new ConnectFailureException(http.explainForeign(response));
  }

  private static boolean hasError(Response response, int status, String detail) {
    return response.status() == status
        && Json.text(Json.parse(response.body()), "detail").contains(detail);
  }

  private static ConnectFailureException transientFailure(String message) {
    return new ConnectFailureException(ConnectFailure.network(message));
  }
}
