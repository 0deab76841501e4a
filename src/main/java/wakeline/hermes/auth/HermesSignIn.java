package wakeline.hermes.auth;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.desktop.keychain.SecretStore;
import wakeline.hermes.rest.Credentials;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestExchange;
import wakeline.io.Json;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.ws.WebSocketEndpoint;

/**
 * The sign-in to a gated gateway, by password or by browser. One instance serves every route and
 * thread of a connection, and other processes share it through the keychain and the lock file.
 * Every call blocks.
 *
 * <p>It is renewed only after Hermes has refused a request. So a refresh token or a password is
 * sent only over a route that has just been seen to work, and no token's life is judged by this
 * computer's clock.
 *
 * <p>One of a connection's addresses may lead to another Hermes. Until an address has issued or
 * accepted the sign-in, it gets only the access token, and its refusal ends nothing.
 */
public final class HermesSignIn implements Credentials {
  /** Hermes forgets an unfinished browser sign-in after this long. */
  private static final Duration BROWSER_TIMEOUT = Duration.ofMinutes(10);

  /** Hermes allows ten logins a minute from one address, and the user may need some of them. */
  private static final Duration MIN_LOGIN_INTERVAL = Duration.ofMinutes(1);

  /** A token this young cannot have expired. An older one may have, if the laptop has slept. */
  private static final Duration FRESH_TOKEN_AGE = Duration.ofSeconds(30);

  private static final int MAX_RENEWALS = 3;
  private static final String TICKET = "/api/auth/ws-ticket";

  /** Tells the user that a gateway takes no sign-in. */
  public static final String NOT_GATED = "This gateway wants its session token, not a sign-in.";

  private static final String EXPIRED = "Your sign-in has expired. Sign in again.";

  private final SignInStore store;
  private final SignInLock lock;
  private final InstantSource clock;

  /** Holds a sign-in to try, and the time at which this caller renewed it, if it did. */
  private record Attempt(StoredSignIn signIn, Instant renewedAt) {
    Attempt(StoredSignIn inherited) {
      this(inherited, Instant.EPOCH);
    }
  }

  public HermesSignIn(SecretStore secrets, String key, Path lockFile) {
    this(secrets, key, lockFile, InstantSource.system());
  }

  HermesSignIn(SecretStore secrets, String key, Path lockFile, InstantSource clock) {
    this.store = new SignInStore(secrets, key);
    this.lock = new SignInLock(lockFile);
    this.clock = clock;
  }

  /** Returns whether the gateway wants a sign-in and not a session token. Sends no secret. */
  public static boolean isGated(Route route) throws ConnectFailureException {
    try (OpenRoute openRoute = route.open()) {
      return new AuthApi(openRoute).isGated();
    }
  }

  /** Keeps a password in place of any earlier sign-in. It works offline: the next dial logs in. */
  public void rememberPassword(String user, String password) throws ConnectFailureException {
    replace(Optional.of(StoredSignIn.untried(account(user, password))));
  }

  /** Signs in and keeps the password. A failure leaves any earlier sign-in as it was. */
  public void withPassword(Route route, String user, String password)
      throws ConnectFailureException {
    try (OpenRoute openRoute = route.open()) {
      AuthApi authApi = new AuthApi(openRoute);
      replace(
          Optional.of(authApi.logIn(passwordProvider(authApi), account(user, password), Map.of())));
    }
  }

  /**
   * Signs in through a browser, waiting up to ten minutes or until interrupted.
   *
   * @param openBrowser shows the user this page, and returns without waiting for it
   */
  public void withBrowser(Route route, Consumer<URI> openBrowser) throws ConnectFailureException {
    withBrowser(route, openBrowser, BROWSER_TIMEOUT);
  }

  void withBrowser(Route route, Consumer<URI> openBrowser, Duration timeout)
      throws ConnectFailureException {
    // If the route is a tunnel, the browser goes through it too.
    try (OpenRoute forBrowser = route.open();
        var flow = new PkceFlow()) {
      AuthApi authApi = new AuthApi(forBrowser);
      SignInOptions options = gatedOptions(authApi);
      if (!options.browser()) {
        throw AuthApi.refusal(
            "This gateway is too old for browser sign-in. "
                + (options.passwordProvider().isPresent() ? "Use a password." : "Update Hermes."));
      }
      openBrowser.accept(flow.start(authApi, options));
      flow.finish(
          timeout,
          (code, verifier) -> {
            try (OpenRoute fresh = route.open()) {
              replace(Optional.of(new AuthApi(fresh).redeem(code, verifier)));
            }
          });
    }
  }

  /** Forgets the sign-in on this computer. It works offline, and closes no open socket. */
  public void signOut() throws ConnectFailureException {
    replace(Optional.empty());
  }

  @Override
  public GatewayHttp.Response send(
      GatewayHttp http, String method, String route, @Nullable String json)
      throws ConnectFailureException {
    var authApi = new AuthApi(http);
    Optional<StoredSignIn> known = store.known();
    var attempt = new Attempt(known.isPresent() ? known.get() : lock.hold(this::stored));
    for (int renewals = 0; ; renewals++) {
      StoredSignIn signIn = attempt.signIn();
      // Hermes checks the sign-in before the route runs, so even a write is safe to repeat.
      GatewayHttp.Response response = http.send(method, route, signIn.headers(), json);
      // Only a ticket shows that the token was checked: a public route or a portal answers anyone.
      if (route.equals(TICKET)
          && !signIn.acceptedBy(authApi)
          && Json.parse(response.body()).has("ticket")) {
        recordAcceptance(authApi, signIn);
      }
      if (!RestExchange.isUnauthorized(response) || within(FRESH_TOKEN_AGE, attempt.renewedAt())) {
        return response;
      }
      if (renewals == MAX_RENEWALS) {
        throw new ConnectFailureException("The sign-in changed while it was in use.");
      }
      attempt = lock.hold(() -> renew(authApi, signIn));
    }
  }

  @Override
  public WebSocketEndpoint.Upgrade upgrade(GatewayHttp http) throws ConnectFailureException {
    String ticket = Json.text(new RestExchange(http, this).send("POST", TICKET, null), "ticket");
    if (ticket.isEmpty()) {
      throw new ConnectFailureException(
          new ConnectFailure(
              ConnectFailure.Kind.WRONG_SERVER,
              "The server gave no ticket for its WebSocket. Is it a Hermes gateway?"));
    }
    return new WebSocketEndpoint.Upgrade("/api/ws?ticket=" + HermesRest.encode(ticket), List.of());
  }

  @Override
  public String refusalMessage(boolean gated) {
    return gated ? EXPIRED : NOT_GATED;
  }

  @Override
  public String redact(String text) {
    String redacted = text;
    for (String secret : store.known().map(StoredSignIn::secrets).orElse(List.of())) {
      redacted = redacted.replace(secret, "[secret]");
    }
    return redacted;
  }

  private void recordAcceptance(AuthApi authApi, StoredSignIn accepted) {
    try {
      lock.hold(
          () -> {
            StoredSignIn stored = stored();
            if (stored.access().equals(accepted.access())) {
              store.replace(Optional.of(stored.withAcceptance(authApi, true)));
            }
            return stored;
          });
    } catch (ConnectFailureException _) {
      // A locked keychain must not fail a dial that has its ticket. The next dial records it.
    }
  }

  /** Runs under the lock. Whoever held it before may have done the work already. */
  private Attempt renew(AuthApi authApi, StoredSignIn refused) throws ConnectFailureException {
    StoredSignIn stored = stored();
    if (!stored.equals(refused)) {
      return new Attempt(stored);
    }
    if (stored.acceptedAnywhere() && !stored.acceptedBy(authApi)) {
      throw new ConnectFailureException(
          "%s does not take the sign-in made at another address. If this persists, sign in again."
              .formatted(authApi.id()));
    }
    Instant now = clock.instant();
    Optional<StoredSignIn> refreshed = authApi.refresh(stored);
    StoredSignIn next = refreshed.isPresent() ? refreshed.get() : logInAgain(authApi, stored);
    store.advance(Optional.of(next));
    return new Attempt(next, now);
  }

  /** Unless it was given a signing secret, a Hermes that restarts voids every password session. */
  private StoredSignIn logInAgain(AuthApi authApi, StoredSignIn ended)
      throws ConnectFailureException {
    StoredSignIn.Account account = ended.account();
    if (account == null) {
      throw end(EXPIRED);
    }
    if (!ended.acceptedAnywhere() && ended.refusedBy(authApi)) {
      throw passwordRefusedBy(authApi);
    }
    if (within(MIN_LOGIN_INTERVAL, account.lastTried())) {
      store.advance(Optional.of(ended.withOnly(account)));
      String why =
          ended.acceptedAnywhere()
              ? "The gateway ended the session."
              : "The password has just been tried.";
      throw new ConnectFailureException(why + " Wakeline signs in again in a minute.");
    }
    String provider = ended.provider().isEmpty() ? passwordProvider(authApi) : ended.provider();
    // The time is saved first, so that the try counts for every process, however it ends.
    var tried =
        new StoredSignIn.Account(
            account.user(), account.password(), Instant.ofEpochMilli(clock.millis()));
    StoredSignIn waiting = ended.withOnly(tried);
    store.advance(Optional.of(waiting));
    try {
      return authApi.logIn(provider, tried, ended.acceptance());
    } catch (ConnectFailureException e) {
      if (e.failure().kind() != ConnectFailure.Kind.SIGN_IN) {
        throw e;
      }
      if (ended.acceptedBy(authApi)) {
        throw end("The gateway no longer takes the saved password. Sign in again.");
      }
      // The password may be right for another endpoint, which should get the next try.
      store.advance(Optional.of(waiting.withAcceptance(authApi, false)));
      throw passwordRefusedBy(authApi);
    }
  }

  private static ConnectFailureException passwordRefusedBy(AuthApi authApi) {
    return AuthApi.refusal(authApi.id() + " refused that user name or password. Sign in again.");
  }

  private ConnectFailureException end(String message) throws ConnectFailureException {
    store.advance(Optional.empty());
    return AuthApi.refusal(message);
  }

  private StoredSignIn stored() throws ConnectFailureException {
    return store.reload().orElseThrow(() -> AuthApi.refusal("Sign in to this gateway."));
  }

  private void replace(Optional<StoredSignIn> signIn) throws ConnectFailureException {
    lock.hold(
        () -> {
          store.replace(signIn);
          return signIn;
        });
  }

  /** Compares in both directions, since the clock may have been set back. */
  private boolean within(Duration span, Instant time) {
    return Duration.between(time, clock.instant()).abs().compareTo(span) < 0;
  }

  private static StoredSignIn.Account account(String user, String password) {
    return new StoredSignIn.Account(user.strip(), password, Instant.EPOCH);
  }

  private static String passwordProvider(AuthApi authApi) throws ConnectFailureException {
    return gatedOptions(authApi)
        .passwordProvider()
        .orElseThrow(() -> AuthApi.refusal("This gateway does not take a password."))
        .name();
  }

  private static SignInOptions gatedOptions(AuthApi authApi) throws ConnectFailureException {
    SignInOptions options = authApi.signInOptions();
    if (!options.gated()) {
      throw AuthApi.refusal(NOT_GATED);
    }
    return options;
  }
}
