package wakeline.hermes.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.abort;
import static wakeline.hermes.auth.SignInFixture.KEY;
import static wakeline.hermes.auth.SignInFixture.assertFails;
import static wakeline.net.ConnectFailure.Kind.SIGN_IN;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.desktop.keychain.MemorySecretStore;
import wakeline.desktop.keychain.SecretStore;
import wakeline.hermes.config.RestConfigStore;
import wakeline.hermes.rest.Credentials;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestExchange;
import wakeline.hermes.rest.SessionToken;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.host.SshRoute;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkStatus;
import wakeline.link.LinkTiming;
import wakeline.link.ProbeTrigger;
import wakeline.loop.CapturedLog;
import wakeline.loop.ThreadLoop;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.tls.TlsTrust;
import wakeline.net.ws.WebSocketDialer;
import wakeline.net.ws.WebSocketEndpoint;
import wakeline.rig.FaultRelay;
import wakeline.rig.Nginx;
import wakeline.rig.RealHermes;
import wakeline.rig.Sshd;

/** Sign-in against a real Hermes that wants a password. Its audit log does the counting. */
class GatedHermesIT {
  private static RealHermes hermes;

  private final SecretStore secrets = new MemorySecretStore();
  private final CapturedLog log = CapturedLog.ofEverything();
  @TempDir private Path folder;
  private HermesSignIn signIn;

  @BeforeAll
  static void launch() throws IOException, InterruptedException {
    hermes = RealHermes.launchWithPassword();
  }

  @AfterAll
  static void stop() {
    if (hermes != null) {
      hermes.close();
    }
  }

  /** A new login holds nothing in memory. */
  @BeforeEach
  void relaunch() {
    signIn = new HermesSignIn(secrets, KEY, folder.resolve("lock"));
  }

  @AfterEach
  void nothingSecretWasLogged() {
    log.close();
    assertThat(log.lines())
        .noneMatch(line -> line.contains(hermes.password()) || line.contains("ticket="))
        .allMatch(line -> signIn.redact(line).equals(line));
  }

  @Test
  void aWrongPasswordAndATokenAreRefusedInWords() throws IOException {
    assertThat(options()).matches(it -> it.gated() && it.passwordProvider().isPresent());

    assertFails(SIGN_IN, () -> signIn.withPassword(direct(), RealHermes.USER, "wrong"))
        .isEqualTo("The gateway refused that user name or password.");
    assertFails(SIGN_IN, () -> readConfig(direct(), new SessionToken(hermes.token())))
        .contains("wants a password");
    assertThat(secrets.get(KEY)).isEmpty();
  }

  @Test
  void aPasswordLastsThroughACutAnExpiryAndARestart() throws IOException {
    try (var relay = FaultRelay.start(hermes.url())) {
      assertLasts(Route.to(GatewayAddress.parse(relay.url().toString())), relay);
    }
  }

  @Test
  void itLastsBehindNginxAndServesASecondRoute() throws IOException {
    try (var nginx = Nginx.inFrontOf(hermes.url());
        var relay = FaultRelay.start(nginx.url())) {
      var route =
          new DirectRoute(
              GatewayAddress.parse(nginx.urlThrough(relay.url()).toString()),
              new TlsTrust(Optional.of(nginx.caFile()), Optional.empty()),
              Map.of());
      assertLasts(route, relay);

      long logins = audited("login_success");
      assertThat(readConfig(direct(), signIn)).contains("model:");
      assertThat(audited("login_success")).isEqualTo(logins);
      assertThat(cookiesSetThrough(route)).contains("__Secure-hermes_session_at=", "Path=/hermes");
    }
  }

  @Test
  void itLastsThroughSsh() throws IOException {
    try (var sshd = Sshd.start()) {
      assertLasts(new SshRoute(sshd.target(), hermes.url().getPort()), sshd.relay());
    }
  }

  @Test
  void aDeadTicketOnlyCostsAnotherTry() throws IOException {
    signIn.withPassword(direct(), RealHermes.USER, hermes.password());
    var endpoint = new HermesEndpoint(direct(), signIn);
    var dead = new AtomicReference<WebSocketEndpoint.Upgrade>();
    try (OpenRoute openRoute = direct().open()) {
      dead.set(endpoint.upgrade(openRoute));
    }
    // Hermes refuses a spent ticket as it does an expired one, and this takes no half minute.
    new Link(new FirstWith(new AtomicReference<>(dead.get()), endpoint)).proved().close();

    try (var link = new Link(new FirstWith(dead, endpoint)).proved()) {
      assertThat(link.client.timeline().get()).anyMatch(event -> event.text().contains("403"));
    }
  }

  @Test
  void aBrowserSignsInOrIsToldThatHermesIsTooOld() throws IOException {
    try (var browser = new ScriptedBrowser(RealHermes.USER, hermes.password())) {
      if (!options().browser()) {
        assertFails(SIGN_IN, () -> signIn.withBrowser(direct(), browser::open)).contains("too old");
        abort("this Hermes has no browser sign-in");
      }
      signIn.withBrowser(direct(), browser::open);
      assertThat(browser.page()).contains("You are signed in");
    }
    long refreshes = audited("refresh_success");
    expireAccess();

    new Link(new HermesEndpoint(direct(), signIn)).proved().close();
    assertThat(audited("refresh_success")).isEqualTo(refreshes + 1);

    secrets.put(KEY, stored().withTokens("expired", "revoked").encode());
    relaunch();
    assertFails(SIGN_IN, () -> readConfig(direct(), signIn)).contains("expired");
  }

  private void assertLasts(Route route, FaultRelay relay) throws IOException {
    long logins = audited("login_success");
    long refreshes = audited("refresh_success");
    signIn.withPassword(route, RealHermes.USER, hermes.password());
    expireAccess();

    try (var link = new Link(new HermesEndpoint(route, signIn)).proved()) {
      link.recoversFrom(relay::cut);
      assertThat(readConfig(route, signIn)).contains("model:");
      assertThat(audited("login_success")).isEqualTo(logins + 1);
      assertThat(audited("refresh_success")).isEqualTo(refreshes + 1);

      link.recoversFrom(
          () -> {
            hermes.kill();
            hermes.start();
          });
      assertThat(audited("login_success")).isEqualTo(logins + 2);
    }
  }

  /** Hermes treats an access token that it cannot verify as it does an expired one. */
  private void expireAccess() throws IOException {
    secrets.put(KEY, stored().withTokens("expired", "").encode());
    relaunch();
  }

  private StoredSignIn stored() throws IOException {
    return secrets.get(KEY).flatMap(StoredSignIn::decode).orElseThrow();
  }

  private String cookiesSetThrough(Route route) throws IOException {
    try (OpenRoute openRoute = route.open()) {
      Map<String, String> cookie =
          SessionCookie.REFRESH.header(stored().refresh(), "basic", stored().webapp());
      var answer = RestExchange.http(openRoute).send("GET", "/api/auth/me", cookie, null);
      return answer.values("Set-Cookie").toList().toString();
    }
  }

  private static String readConfig(Route route, Credentials credentials) throws IOException {
    return new RestConfigStore(new HermesRest(() -> new HermesEndpoint(route, credentials))).read();
  }

  private static SignInOptions options() throws ConnectFailureException {
    try (OpenRoute openRoute = direct().open()) {
      return new AuthApi(openRoute).signInOptions();
    }
  }

  private static Route direct() {
    return Route.to(GatewayAddress.parse(hermes.url().toString()));
  }

  private static long audited(String event) throws IOException {
    Path audit = hermes.home().resolve("logs/dashboard-auth.log");
    return Files.exists(audit)
        ? Files.readAllLines(audit).stream()
            .filter(line -> Json.text(Json.parse(line), "event").equals(event))
            .count()
        : 0;
  }

  /** An entrance whose first dial uses a ticket minted earlier. */
  private record FirstWith(AtomicReference<Upgrade> ticket, WebSocketEndpoint real)
      implements WebSocketEndpoint {
    @Override
    public Route route() {
      return real.route();
    }

    @Override
    public Upgrade upgrade(OpenRoute openRoute) throws ConnectFailureException {
      Upgrade earlier = ticket.getAndSet(null);
      return earlier != null ? earlier : real.upgrade(openRoute);
    }

    @Override
    public ConnectFailure explainRefusal(OpenRoute openRoute, int status) {
      return real.explainRefusal(openRoute, status);
    }
  }

  /** The product's client on a real loop. It is never told to retry, so a refusal would stand. */
  private static final class Link implements AutoCloseable {
    private final ThreadLoop loop = new ThreadLoop("link");
    private final JsonRpcGatewayClient client;

    Link(WebSocketEndpoint endpoint) {
      client =
          new JsonRpcGatewayClient(
              loop,
              new WebSocketDialer(endpoint),
              new HermesProtocol(),
              LinkTiming.DEFAULT,
              () -> 0);
      loop.execute(client::start);
    }

    Link proved() {
      awaitAnswerAfter(0);
      return this;
    }

    void recoversFrom(Runnable fault) {
      long generation = client.status().get().generation();
      fault.run();
      loop.execute(() -> client.trigger(new ProbeTrigger(ProbeTrigger.Kind.WAKE, "Woke.")));
      awaitAnswerAfter(generation);
    }

    private void awaitAnswerAfter(long generation) {
      await()
          .atMost(Duration.ofMinutes(2))
          .pollInterval(Duration.ofMillis(20))
          .failFast(() -> client.status().get().state() == LinkStatus.State.REFUSED)
          .until(() -> client.status().get().generation() > generation && answers());
    }

    private boolean answers() {
      var result = new CompletableFuture<CallResult<JsonNode>>();
      loop.execute(() -> client.call("session.list", Json.object(), result::complete));
      return result.join() instanceof CallResult.Ok;
    }

    @Override
    public void close() {
      CompletableFuture.runAsync(client::stop, loop).join();
      loop.close();
    }
  }
}
