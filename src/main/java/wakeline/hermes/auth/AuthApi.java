package wakeline.hermes.auth;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.hermes.auth.SessionCookie.Webapp;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestExchange;
import wakeline.hermes.rest.SessionToken;
import wakeline.io.Json;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.http.GatewayHttp.Response;
import wakeline.net.route.OpenRoute;

/**
 * Calls the sign-in routes of a gated Hermes. No message quotes a response, which may echo a
 * secret. Only a refusal by Hermes itself is a {@link ConnectFailure.Kind#SIGN_IN} failure.
 */
record AuthApi(GatewayHttp http) {

  AuthApi(OpenRoute openRoute) {
    this(RestExchange.http(openRoute));
  }

  static ConnectFailureException refusal(String message) {
    return new ConnectFailureException(new ConnectFailure(ConnectFailure.Kind.SIGN_IN, message));
  }

  /** Identifies one of a connection's endpoints. The id stays the same across SSH tunnels. */
  String id() {
    return http.name() + http.address().prefix();
  }

  boolean isGated() throws ConnectFailureException {
    return requiresAuth(status());
  }

  SignInOptions signInOptions() throws ConnectFailureException {
    JsonNode status = status();
    if (!requiresAuth(status)) {
      return new SignInOptions(false, false, List.of());
    }
    Response response = http.send("GET", "/api/auth/providers", Map.of(), null);
    JsonNode providers = Json.parse(response.body()).path("providers");
    if (!providers.isArray()) {
      throw unexpected(response);
    }
    boolean browser =
        status.path("auth_flows").valueStream().anyMatch(it -> it.asText().equals("native_pkce"));
    return new SignInOptions(
        true,
        browser,
        providers.valueStream().map(it -> Json.read(it, SignInOptions.Provider.class)).toList());
  }

  StoredSignIn logIn(String provider, StoredSignIn.Account account, Map<String, Boolean> acceptance)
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
      throw new ConnectFailureException(
          "The password is right, but no cookie arrived. A proxy may be removing it.");
    }
    throw unexpected(response);
  }

  /** Returns the page that the browser opens. Without a provider, Hermes lets the user choose. */
  URI authorization(SignInOptions options, String challenge, URI redirect, String state) {
    String provider =
        options.providers().size() == 1
            ? "provider=" + HermesRest.encode(options.providers().getFirst().name()) + "&"
            : "";
    return http.address()
        .http(
            "/auth/native/authorize?%scode_challenge=%s&code_challenge_method=S256&redirect_uri=%s&state=%s"
                .formatted(provider, challenge, HermesRest.encode(redirect.toString()), state));
  }

  StoredSignIn redeem(String code, String verifier) throws ConnectFailureException {
    Response response =
        post("/auth/native/token", Json.object().put("code", code).put("code_verifier", verifier));
    if (hasError(response, 400, "Invalid or expired")) {
      throw refusal("The sign-in expired before it was complete. Try again.");
    }
    String provider = Json.text(Json.parse(response.body()), "provider");
    return bearer(
        new StoredSignIn(provider, "", "", Webapp.NONE, null, Map.of(id(), true)), response);
  }

  /** Uses up the refresh token. Returns nothing if Hermes says that the session is over. */
  Optional<StoredSignIn> refresh(StoredSignIn signIn) throws ConnectFailureException {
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
      return RestExchange.isUnauthorized(response)
          ? Optional.empty()
          : Optional.of(bearer(signIn, response));
    }
    // Cookies have no refresh route: any gated one rotates them, even when it then fails.
    Map<String, String> cookie =
        SessionCookie.REFRESH.header(signIn.refresh(), signIn.provider(), signIn.webapp());
    Response response = http.send("GET", "/api/auth/me", cookie, null);
    String access = SessionCookie.ACCESS.readFrom(response);
    if (!access.isEmpty()) {
      return Optional.of(signIn.withTokens(access, SessionCookie.REFRESH.readFrom(response)));
    }
    if (RestExchange.isUnauthorized(response)) {
      return Optional.empty();
    }
    throw unexpected(response);
  }

  private StoredSignIn bearer(StoredSignIn old, Response response) throws ConnectFailureException {
    JsonNode tokens = Json.parse(response.body());
    String access = Json.text(tokens, "access_token");
    // Any other token is invalid in a header, and the JDK's exception would quote it.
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
      return new ConnectFailureException(
          "The gateway has had too many sign-in attempts. Wait a minute.");
    }
    if (hasError(response, 503, "unreachable")) {
      return new ConnectFailureException("The gateway cannot reach its sign-in provider just now.");
    }
    if (hasError(response, 503, "no auth providers")) {
      return new ConnectFailureException(
          "The gateway wants a sign-in, but has no sign-in provider set up.");
    }
    return new ConnectFailureException(http.explainForeign(response));
  }

  private static boolean hasError(Response response, int status, String detail) {
    return response.status() == status
        && Json.text(Json.parse(response.body()), "detail").contains(detail);
  }
}
