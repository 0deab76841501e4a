package wakeline.connection.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.connection.TestGateways;
import wakeline.connection.saved.Products;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.demo.DemoGateway;
import wakeline.gateway.Endpoint;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayToken;
import wakeline.gateway.LocalEnvironment;
import wakeline.gateway.ProxyHeaders;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecretKind;
import wakeline.gateway.SecuritySettings;
import wakeline.gateway.SignInService;
import wakeline.hermes.auth.MockAuthServer;
import wakeline.link.LinkTiming;
import wakeline.link.diagnosis.TestStep;
import wakeline.net.tls.TlsTrust;
import wakeline.rig.FaultRelay;
import wakeline.store.Database;

class ConnectionSetupIT {
  @TempDir Path home;
  @TempDir Path gatewayHome;
  private DemoGateway gateway;
  private LocalEnvironment environment;
  private Database database;
  private SavedConnectionStore saved;
  private ConnectionSetup setup;
  private SavedConnection connection;

  @BeforeEach
  void open() throws IOException {
    gateway = DemoGateway.start(gatewayHome);
    environment =
        new LocalEnvironment(Map.of("WAKELINE_HOME", home.toString(), "WAKELINE_KEYCHAIN", "off"));
    database = Database.open(environment.folders().database());
    saved = new SavedConnectionStore(database);
    setup = new ConnectionSetup(saved, environment);
    connection = SavedConnection.to(Endpoint.parse(gateway.url().toString()), Products.DEFAULT);
  }

  @AfterEach
  void close() {
    database.close();
    environment.close();
    gateway.close();
  }

  private static ConnectionInput input(SavedConnection connection, String token) {
    return new ConnectionInput(
        connection,
        Optional.ofNullable(token).map(GatewayToken::new),
        Optional.empty(),
        Optional.empty(),
        false,
        false);
  }

  private SavedConnection at(String ways, SecuritySettings.SignIn signIn) {
    return new SavedConnection(
        connection.id(),
        connection.name(),
        Endpoint.parseAll(ways),
        "",
        new SecuritySettings(signIn, TlsTrust.SYSTEM, Set.of()),
        LinkTiming.DEFAULT,
        Products.DEFAULT);
  }

  private ConnectionInput withPassword(String ways, String password) {
    return new ConnectionInput(
        at(ways, SecuritySettings.SignIn.PASSWORD),
        Optional.empty(),
        Optional.of(new SignInService.Password(MockAuthServer.USER, password)),
        Optional.empty(),
        false,
        false);
  }

  private Optional<String> stored(SecretKind secret) throws IOException {
    return environment.keychain().get(secret.keyFor(connection));
  }

  private void save(ConnectionInput input) throws IOException {
    connection = setup.save(setup.prepare(input, _ -> {}), Instant.EPOCH);
  }

  private boolean storedSecretsWork() {
    try (Gateway endpoints = TestGateways.stored(connection, environment)) {
      return ConnectionTester.test(endpoints, (_, _) -> {});
    }
  }

  @Test
  void aTokenGoesToTheKeychainAndNeverToDisk() throws IOException {
    save(input(connection, gateway.token()));

    assertThat(storedSecretsWork()).isTrue();
    try (var files = Files.list(home)) {
      for (Path file : files.filter(it -> it.toString().matches(".*\\.db(-wal)?")).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
            .doesNotContain(gateway.token());
      }
    }
  }

  @Test
  void savingWithNoTokenKeepsTheOldOneAndForgettingRemovesIt() throws IOException {
    save(input(connection, gateway.token()));
    save(input(connection, null));
    assertThat(storedSecretsWork()).isTrue();

    setup.removeSecrets(connection);
    assertThat(storedSecretsWork()).isFalse();
  }

  @Test
  void aTestWithAWrongTokenFailsAtSignInAndKeepsNothing() throws IOException {
    save(input(connection, gateway.token()));
    List<TestStep> steps = new ArrayList<>();

    assertThat(setup.test(input(connection, "wrong"), _ -> {}, (_, step) -> steps.add(step)))
        .isFalse();

    assertThat(steps.getLast().name()).isEqualTo("Sign-in");
    assertThat(storedSecretsWork()).isTrue();
  }

  @Test
  void aSavedTokenIsNotSentToAnAddressThatWasAddedWithoutIt() throws IOException {
    save(input(connection, gateway.token()));
    try (var stranger = new MockAuthServer()) {
      ConnectionInput moved =
          input(at(stranger.address().toString(), SecuritySettings.SignIn.TOKEN), null);
      assertThatThrownBy(() -> setup.test(moved, _ -> {}, (_, _) -> {}))
          .hasMessageContaining("enter the token again");
      assertThatThrownBy(() -> save(moved)).hasMessageContaining("enter the token again");
      assertThat(stranger.requests()).isEmpty();
    }
  }

  @Test
  void anEditThatIsCancelledLeavesTheOldAddressItsOwnToken() throws IOException {
    save(input(connection, gateway.token()));

    setup.prepare(
        input(at("localhost:1", SecuritySettings.SignIn.TOKEN), "for the new one"), _ -> {});

    assertThat(stored(SecretKind.TOKEN)).contains(gateway.token());
  }

  @Test
  void anEditThatCannotBeSavedLeavesTheOldAddressItsOwnToken() throws IOException {
    save(input(connection, gateway.token()));
    database.await(
        sql ->
            sql.update(
                "CREATE TRIGGER full BEFORE UPDATE ON connection BEGIN SELECT RAISE(ABORT, 'disk full'); END"));

    assertThatThrownBy(
            () -> save(input(at("localhost:1", SecuritySettings.SignIn.TOKEN), "for the new one")))
        .isInstanceOf(IOException.class);

    assertThat(stored(SecretKind.TOKEN)).contains(gateway.token());
  }

  @Test
  void aProcessThatStillHasTheOldAddressNeverReadsTheNewToken() throws IOException {
    save(input(connection, gateway.token()));
    SavedConnection old = connection;

    save(input(at("localhost:1", SecuritySettings.SignIn.TOKEN), "for the new one"));

    assertThat(environment.keychain().get(SecretKind.TOKEN.keyFor(old))).isEmpty();
    assertThat(stored(SecretKind.TOKEN)).contains("for the new one");
  }

  @Test
  void removingAnAddressKeepsTheTokenAndDropsItsPermission() throws IOException {
    save(
        input(
            at(gateway.url() + "\nhttp://localhost:1", SecuritySettings.SignIn.TOKEN)
                .allowingPlainHttp(Set.of("localhost:1")),
            gateway.token()));
    assertThat(saved.all().getFirst().security().plainHttp()).containsExactly("localhost:1");

    save(
        input(
            at(gateway.url().toString(), SecuritySettings.SignIn.TOKEN)
                .allowingPlainHttp(Set.of("localhost:1")),
            null));

    assertThat(storedSecretsWork()).isTrue();
    assertThat(saved.all().getFirst().security().plainHttp()).isEmpty();
  }

  @Test
  void aPasswordSignsInAtTheFirstAddressThatIsGatedAndReplacesTheToken() throws IOException {
    save(input(connection, gateway.token()));
    try (var authServer = new MockAuthServer()) {
      save(withPassword(gateway.url() + "\n" + authServer.address(), MockAuthServer.PASSWORD));
      assertThat(authServer.count(MockAuthServer.LOGIN)).isOne();
      assertThat(stored(SecretKind.TOKEN)).isEmpty();
      assertThat(stored(SecretKind.LOGIN)).isPresent();
    }
  }

  @Test
  void aWrongPasswordLeavesTheWorkingSignInAsItWas() throws IOException {
    try (var authServer = new MockAuthServer()) {
      save(withPassword(authServer.address().toString(), MockAuthServer.PASSWORD));
      Optional<String> before = stored(SecretKind.LOGIN);
      assertThatThrownBy(() -> save(withPassword(authServer.address().toString(), "wrong")))
          .hasMessageContaining("user name or password");
      assertThat(stored(SecretKind.LOGIN)).isPresent().isEqualTo(before);
    }
  }

  @Test
  void aPasswordCanBeSavedWhileItsGatewayIsDown() throws IOException {
    try (var relay = FaultRelay.start(gateway.url())) {
      relay.refuse(true);
      save(withPassword(relay.url().toString(), "kept for later"));
    }
    assertThat(stored(SecretKind.LOGIN).orElseThrow()).contains("kept for later");
  }

  @Test
  void aTestNamesWhyTheLoginItselfFailed() throws IOException {
    try (var authServer = new MockAuthServer()) {
      authServer.faults.put(MockAuthServer.LOGIN, new MockAuthServer.Response(429, "{}"));
      List<TestStep> steps = new ArrayList<>();
      setup.test(
          withPassword(authServer.address().toString(), MockAuthServer.PASSWORD),
          _ -> {},
          (_, step) -> steps.add(step));
      assertThat(steps.getLast().name()).isEqualTo("Sign-in");
      assertThat(steps.getLast().message()).containsIgnoringCase("too many");
    }
  }

  @Test
  void proxyHeadersBelongToOneOrigin() {
    SavedConnection both =
        at("192.168.1.5\nhttps://box/hermes\nhttps://other", SecuritySettings.SignIn.TOKEN);
    String stored = ProxyHeaders.bind("X-Key: secret", both);
    assertThat(both.urls().stream().map(url -> ProxyHeaders.forAddress(stored, url)))
        .containsExactly(Map.of(), Map.of("X-Key", "secret"), Map.of());
  }

  @Test
  void aCommandsConnectionNeverTakesTheNameOfAnother() throws IOException {
    save(input(at(gateway.url() + "\nThis computer", SecuritySettings.SignIn.TOKEN), "a"));
    assertThat(saved.findOrCreate(connection.urls().getFirst(), Products.DEFAULT).name())
        .isEqualTo(connection.name() + " (2)");
  }

  @Test
  void twoConnectionsCannotShareAName() throws IOException {
    save(input(connection, "a"));
    assertThatThrownBy(
            () ->
                save(
                    input(
                        SavedConnection.to(connection.endpoints().getFirst(), Products.DEFAULT),
                        "b")))
        .hasMessageContaining("Another connection is called");
  }

  @Test
  void aMissingCaFileIsNamedBeforeAnythingIsSaved() {
    var trust = new TlsTrust(Optional.of(home.resolve("absent.pem")), Optional.empty());
    var security = new SecuritySettings(SecuritySettings.SignIn.TOKEN, trust, Set.of());
    assertThatThrownBy(() -> save(input(connection.with(security), "a")))
        .hasMessageContaining("absent.pem");
  }

  @Test
  void everySettingOfAConnectionSurvivesTheDatabase() throws IOException {
    String lan = "192.168.1.5";
    var whole =
        new SavedConnection(
            "id",
            "Büro",
            Endpoint.parseAll(
                "192.168.1.5\nhttps://box/hermes\nssh://me@box:2222 9200\nThis computer"),
            "work",
            new SecuritySettings(
                SecuritySettings.SignIn.BROWSER,
                new TlsTrust(Optional.of(home.resolve("my ca.pem")), Optional.of("ab".repeat(32))),
                Set.of(
                    new SecuritySettings.KnownNetwork(lan, "router aa:bb"),
                    new SecuritySettings.KnownNetwork(lan, "vpn"))),
            LinkTiming.of(
                Duration.ofSeconds(2),
                Duration.ofSeconds(7),
                Duration.ofSeconds(3),
                Duration.ofMillis(500),
                Duration.ofSeconds(9)),
            Products.DEFAULT);

    saved.saveAsOpened(whole, Instant.EPOCH);

    assertThat(saved.findByName(" BÜRO ")).contains(whole);
  }
}
