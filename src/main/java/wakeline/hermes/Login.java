package wakeline.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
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
 * <p>It is renewed only once Hermes has turned a request away. So a refresh token or a password
 * goes only down a route that has just been seen to work, and no token's life is judged by this
 * computer's clock.
 *
 * <p>One of a connection's addresses may lead to another Hermes. Until an address has issued or
 * accepted the sign-in, it gets only the access token, and its refusal ends nothing.
 */
public final class Login implements Credentials {
  /** Hermes forgets an unfinished browser sign-in after this long. */
  private static final Duration BROWSER_PATIENCE = Duration.ofMinutes(10);

  /** Hermes allows ten logins a minute from one address, and the user may need some of them. */
  private static final Duration LOGIN_SPACING = Duration.ofMinutes(1);

  /** A token this young cannot have expired. An older one may have, in the laptop's sleep. */
  private static final Duration FRESH = Duration.ofSeconds(30);

  private static final int MAX_RENEWALS = 3;
  private static final String TICKET = "/api/auth/ws-ticket";

  /** What to say when a sign-in is offered to a gateway that has no gate. */
  public static final String NOT_GATED = "This gateway wants its session token, not a sign-in.";

  private static final String EXPIRED = "Your sign-in has expired. Sign in again.";

  private final GrantStore store;
  private final SignInLock lock;
  private final InstantSource clock;

  /** The ways in that a gateway offers. One that is not gated takes a {@link SessionToken}. */
  record Offer(boolean gated, boolean password, boolean browser) {}

  /** A grant to try, and when this caller asked the gateway for it, if it did. */
  private record Attempt(Grant grant, Instant renewedAt) {
    Attempt(Grant inherited) {
      this(inherited, Instant.EPOCH);
    }
  }

  public Login(SecretStore secrets, String key, Path lockFile) {
    this(secrets, key, lockFile, InstantSource.system());
  }

  Login(SecretStore secrets, String key, Path lockFile, InstantSource clock) {
    this.store = new GrantStore(secrets, key);
    this.lock = new SignInLock(lockFile);
    this.clock = clock;
  }

  /** Asks the gateway's public routes, and sends nothing secret. */
  static Offer offer(Route route) throws ConnectFailureException {
    try (OpenRoute openRoute = route.open()) {
      Gate.Ways ways = gate(openRoute).ways();
      return new Offer(ways.gated(), ways.passwordProvider().isPresent(), ways.browser());
    }
  }

  /** Whether the gateway wants a sign-in rather than a session token. Sends nothing secret. */
  public static boolean isGated(Route route) throws ConnectFailureException {
    try (OpenRoute openRoute = route.open()) {
      return gate(openRoute).isGated();
    }
  }

  /** Keeps a password in place of any earlier sign-in. It works offline: the next dial logs in. */
  public void rememberPassword(String user, String password) throws ConnectFailureException {
    replace(Optional.of(Grant.untried(account(user, password))));
  }

  /** Signs in and keeps the password. A failure leaves any earlier sign-in as it was. */
  public void withPassword(Route route, String user, String password)
      throws ConnectFailureException {
    try (OpenRoute openRoute = route.open()) {
      Gate gate = gate(openRoute);
      replace(Optional.of(gate.logIn(passwordProvider(gate), account(user, password), Map.of())));
    }
  }

  /**
   * Signs in through a browser, waiting up to ten minutes or until interrupted.
   *
   * @param openBrowser shows the user this page, and returns without waiting for it
   */
  public void withBrowser(Route route, Consumer<URI> openBrowser) throws ConnectFailureException {
    withBrowser(route, openBrowser, BROWSER_PATIENCE);
  }

  void withBrowser(Route route, Consumer<URI> openBrowser, Duration patience)
      throws ConnectFailureException {
    // If the route is a tunnel, the browser goes through it too.
    try (OpenRoute forBrowser = route.open();
        var visit = new BrowserVisit()) {
      Gate gate = gate(forBrowser);
      Gate.Ways ways = waysIn(gate);
      if (!ways.browser()) {
        throw Gate.refusal(
            "This gateway is too old for browser sign-in. "
                + (ways.passwordProvider().isPresent() ? "Use a password." : "Update Hermes."));
      }
      openBrowser.accept(visit.start(gate, ways));
      visit.finish(
          patience,
          (code, verifier) -> {
            try (OpenRoute fresh = route.open()) {
              replace(Optional.of(gate(fresh).redeem(code, verifier)));
            }
          });
    }
  }

  /** Forgets the sign-in on this computer. It works offline, and closes no open socket. */
  public void signOut() throws ConnectFailureException {
    replace(Optional.empty());
  }

  /** Whether a sign-in is stored. Only the gateway knows whether it is still good. */
  boolean isSignedIn() throws ConnectFailureException {
    return store.peek().isPresent();
  }

  @Override
  public GatewayHttp.Response send(
      GatewayHttp http, String method, String route, @Nullable String json)
      throws ConnectFailureException {
    var gate = new Gate(http);
    Optional<Grant> known = store.known();
    var attempt = new Attempt(known.isPresent() ? known.get() : lock.hold(this::stored));
    for (int renewals = 0; ; renewals++) {
      Grant grant = attempt.grant();
      // The gate refuses before the route runs, so even a write is safe to repeat.
      GatewayHttp.Response response = http.send(method, route, grant.headers(), json);
      // Only a ticket shows that the token was checked: a public route or a portal answers anyone.
      if (route.equals(TICKET)
          && !grant.acceptedBy(gate)
          && Json.parse(response.body()).has("ticket")) {
        recordAcceptance(gate, grant);
      }
      if (!Gate.turnedAway(response) || within(FRESH, attempt.renewedAt())) {
        return response;
      }
      if (renewals == MAX_RENEWALS) {
        throw new ConnectFailureException(
            ConnectFailure.network("The sign-in changed while it was in use."));
      }
      attempt = lock.hold(() -> renew(gate, grant));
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
    return new WebSocketEndpoint.Upgrade(
        "/api/ws?ticket=" + URLEncoder.encode(ticket, UTF_8), List.of());
  }

  @Override
  public String refusal(boolean gated) {
    return gated ? EXPIRED : NOT_GATED;
  }

  @Override
  public String redact(String text) {
    String redacted = text;
    for (String secret : store.known().map(Grant::secrets).orElse(List.of())) {
      redacted = redacted.replace(secret, "[secret]");
    }
    return redacted;
  }

  private void recordAcceptance(Gate gate, Grant accepted) {
    try {
      lock.hold(
          () -> {
            Grant stored = stored();
            if (stored.access().equals(accepted.access())) {
              store.replace(Optional.of(stored.withVerdict(gate, true)));
            }
            return stored;
          });
    } catch (ConnectFailureException _) {
      // A locked keychain must not cost a dial that has its ticket. The next dial records it.
    }
  }

  /** Runs under the lock. Whoever held it before may have done the work already. */
  private Attempt renew(Gate gate, Grant refused) throws ConnectFailureException {
    Grant stored = stored();
    if (!stored.equals(refused)) {
      return new Attempt(stored);
    }
    if (stored.acceptedAnywhere() && !stored.acceptedBy(gate)) {
      throw new ConnectFailureException(
          ConnectFailure.network(
              "%s does not take the sign-in made at another address. If this persists, sign in again."
                  .formatted(gate.id())));
    }
    Instant now = clock.instant();
    Optional<Grant> refreshed = gate.refresh(stored);
    Grant next = refreshed.isPresent() ? refreshed.get() : logInAgain(gate, stored);
    store.advance(Optional.of(next));
    return new Attempt(next, now);
  }

  /** Unless it was given a signing secret, a Hermes that restarts voids every password session. */
  private Grant logInAgain(Gate gate, Grant ended) throws ConnectFailureException {
    Grant.Account account = ended.account();
    if (account == null) {
      throw end(EXPIRED);
    }
    if (!ended.acceptedAnywhere() && ended.refusedBy(gate)) {
      throw passwordRefusedBy(gate);
    }
    if (within(LOGIN_SPACING, account.lastTried())) {
      store.advance(Optional.of(ended.withOnly(account)));
      String why =
          ended.acceptedAnywhere()
              ? "The gateway ended the session."
              : "The password has just been tried.";
      throw new ConnectFailureException(
          ConnectFailure.network(why + " Wakeline signs in again in a minute."));
    }
    String provider = ended.provider().isEmpty() ? passwordProvider(gate) : ended.provider();
    // Saved first, so that a try counts for every process, however it ends.
    var tried =
        new Grant.Account(account.user(), account.password(), Instant.ofEpochMilli(clock.millis()));
    Grant waiting = ended.withOnly(tried);
    store.advance(Optional.of(waiting));
    try {
      return gate.logIn(provider, tried, ended.verdicts());
    } catch (ConnectFailureException e) {
      if (e.failure().kind() != ConnectFailure.Kind.SIGN_IN) {
        throw e;
      }
      if (ended.acceptedBy(gate)) {
        throw end("The gateway no longer takes the saved password. Sign in again.");
      }
      // It may be right for another address, which this one must leave the next try to.
      store.advance(Optional.of(waiting.withVerdict(gate, false)));
      throw passwordRefusedBy(gate);
    }
  }

  private static ConnectFailureException passwordRefusedBy(Gate gate) {
    return Gate.refusal(gate.id() + " refused that user name or password. Sign in again.");
  }

  private ConnectFailureException end(String sentence) throws ConnectFailureException {
    store.advance(Optional.empty());
    return Gate.refusal(sentence);
  }

  private Grant stored() throws ConnectFailureException {
    return store.reload().orElseThrow(() -> Gate.refusal("Sign in to this gateway."));
  }

  private void replace(Optional<Grant> grant) throws ConnectFailureException {
    lock.hold(
        () -> {
          store.replace(grant);
          return grant;
        });
  }

  /** Either way, since the clock may have been set back. */
  private boolean within(Duration span, Instant then) {
    return Duration.between(then, clock.instant()).abs().compareTo(span) < 0;
  }

  private static Grant.Account account(String user, String password) {
    return new Grant.Account(user.strip(), password, Instant.EPOCH);
  }

  private static String passwordProvider(Gate gate) throws ConnectFailureException {
    return waysIn(gate)
        .passwordProvider()
        .orElseThrow(() -> Gate.refusal("This gateway does not take a password."))
        .name();
  }

  private static Gate.Ways waysIn(Gate gate) throws ConnectFailureException {
    Gate.Ways ways = gate.ways();
    if (!ways.gated()) {
      throw Gate.refusal(NOT_GATED);
    }
    return ways;
  }

  private static Gate gate(OpenRoute openRoute) {
    return new Gate(RestExchange.http(openRoute));
  }
}
