package wakeline.hermes.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static wakeline.hermes.auth.MockAuthServer.LOGIN;
import static wakeline.hermes.auth.MockAuthServer.REFRESH;
import static wakeline.hermes.auth.MockAuthServer.TICKET;
import static wakeline.net.ConnectFailure.Kind.NETWORK;
import static wakeline.net.ConnectFailure.Kind.SIGN_IN;
import static wakeline.net.ConnectFailure.Kind.WRONG_SERVER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.desktop.keychain.SecretStore;
import wakeline.hermes.auth.MockAuthServer.Response;
import wakeline.net.GatewayAddress;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.rig.FaultRelay;

/** Keeping a sign-in through expiry, races, sleep and faults. */
class RenewalTest extends SignInFixture {

  @ParameterizedTest
  @EnumSource
  void tenCallsThatWakeToAnExpiredTokenShareOneRefresh(SignInMethod method) throws Exception {
    signIn(method);
    HermesSignIn twin = relaunched();
    dial(twin);
    expireAndHoldRefresh();

    List<FutureTask<String>> dials =
        IntStream.range(0, 10)
            .mapToObj(i -> inBackground(() -> dial(i % 2 == 0 ? signIn : twin)))
            .toList();
    eventually().until(() -> authServer.count(TICKET) == 10);
    authServer.refreshAnswer.complete(null);

    for (FutureTask<String> dial : dials) {
      assertThat(dial.get()).contains("ticket");
    }
    assertThat(authServer.count(REFRESH)).isOne();
  }

  @Test
  void anotherProcessesRefreshIsAwaitedAndNotRepeated() throws Exception {
    Path entry = folder.resolve("entry");
    signIn = new HermesSignIn(new OneFile(entry), KEY, lockFile());
    signIn(SignInMethod.BROWSER);
    expireAndHoldRefresh();
    Process other =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                OtherProcess.class.getName(),
                authServer.address().toString(),
                entry.toString(),
                lockFile().toString())
            .redirectErrorStream(true)
            .start();
    try {
      eventually().until(() -> authServer.count(REFRESH) == 1);
      FutureTask<String> ours = inBackground(() -> dial(signIn));
      eventually().until(() -> authServer.count(TICKET) == 2);
      eventually().during(Duration.ofMillis(200)).until(() -> authServer.replays() == 0);
      authServer.refreshAnswer.complete(null);

      assertThat(ours.get()).contains("ticket");
      assertThat(other.inputReader().readAllAsString()).contains("ticket");
      assertThat(authServer.count(REFRESH)).isOne();
    } finally {
      other.destroyForcibly();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTokenInheritedFromElsewhereIsRefreshedIfItTooHasExpired(SignInMethod method)
      throws IOException {
    signIn(method);
    authServer.expireAccess();
    dial(relaunched());
    authServer.expireAccess();

    assertThat(dial(signIn)).contains("ticket");
    assertThat(authServer.replays()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void anAbortedDialSavesItsRefreshBeforeItLetsGoOfTheTunnel(SignInMethod method) throws Exception {
    signIn(method);
    Optional<String> before = secrets.get(KEY);
    expireAndHoldRefresh();
    var atRelease = new AtomicReference<Optional<String>>();
    Route tunnel = () -> new OpenRoute(authServer.address(), () -> atRelease.set(stored()));

    Thread dialler = Thread.startVirtualThread(new FutureTask<>(() -> dial(tunnel, signIn)));
    eventually().until(() -> authServer.count(REFRESH) == 1);
    dialler.interrupt();
    assertThat(dialler.join(Duration.ofMillis(100))).isFalse();
    authServer.refreshAnswer.complete(null);
    dialler.join();

    assertThat(atRelease.get()).isPresent().isNotEqualTo(before);
    assertThat(dial(relaunched())).contains("ticket");
    assertThat(authServer.count(REFRESH)).isOne();
  }

  @ParameterizedTest
  @EnumSource
  void aColdStartThroughEveryTransientFaultKeepsTheSignIn(SignInMethod method) throws IOException {
    signIn(method);
    authServer.expireAccess();
    authServer.requests().clear();
    Optional<String> before = stored();
    HermesSignIn launched = relaunched();

    try (var closed = FaultRelay.start(authServer.address().http(""))) {
      closed.refuse(true);
      Route down = Route.to(GatewayAddress.parse(closed.url().toString()));
      assertFails(NETWORK, () -> dial(down, launched));
    }
    Map.of(
            new Response(503, "{\"detail\":\"Auth provider 'nous' unreachable\"}"), NETWORK,
            new Response(502, "<h1>Bad Gateway</h1>"), NETWORK,
            new Response(401, "<h1>Authorization Required</h1>"), WRONG_SERVER,
            new Response(302, ""), WRONG_SERVER,
            new Response(200, "<h1>Free Wi-Fi</h1>"), WRONG_SERVER)
        .forEach(
            (answer, kind) -> {
              for (String route : List.of(TICKET, REFRESH)) {
                authServer.faults.put(route, answer);
                assertFails(kind, () -> dial(launched));
                authServer.faults.clear();
              }
            });

    assertThat(stored()).isEqualTo(before);
    assertThat(dial(launched)).contains("ticket");
    assertThat(authServer.count(LOGIN)).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void aTokenThatCannotBeSavedIsNeitherUsedNorLost(SignInMethod method) throws IOException {
    signIn(method);
    authServer.expireAccess();
    authServer.requests().clear();
    secrets.writable = false;

    assertFails(NETWORK, () -> dial(signIn)).isEqualTo("The keychain is locked.");
    assertFails(NETWORK, () -> dial(signIn));
    assertThat(authServer.requests()).containsExactly(TICKET, REFRESH);

    secrets.writable = true;
    assertThat(dial(signIn)).contains("ticket");
    assertThat(dial(relaunched())).contains("ticket");
    assertThat(authServer.count(REFRESH)).isOne();
  }

  @Test
  void anUnsavedTokenDoesNotUndoASignOutElsewhere() throws IOException {
    signIn(SignInMethod.BROWSER);
    authServer.expireAccess();
    secrets.writable = false;
    assertFails(NETWORK, () -> dial(signIn));
    secrets.writable = true;
    relaunched().signOut();

    assertFails(SIGN_IN, () -> dial(signIn));
    assertThat(stored()).isEmpty();
  }

  @Test
  void aLockedKeychainIsNoSignOutAndSparesARunningApp() throws IOException {
    signIn(SignInMethod.BROWSER);
    secrets.readable = false;

    assertFails(NETWORK, () -> dial(relaunched())).isEqualTo("The keychain is locked.");
    assertFails(NETWORK, this::isSignedIn);
    assertThat(dial(signIn)).contains("ticket");
  }

  @Test
  void aLockFileThatCannotBeMadeIsNamed() throws IOException {
    Files.createFile(lockFile().getParent());

    assertFails(NETWORK, () -> signIn(SignInMethod.PASSWORD)).contains(lockFile().toString());
  }

  @Test
  void hermesRefusingTheRefreshEndsABrowserSignIn() throws IOException {
    signIn(SignInMethod.BROWSER);
    authServer.voidSession();

    assertFails(SIGN_IN, () -> dial(signIn)).isEqualTo("Your sign-in has expired. Sign in again.");
    assertThat(isSignedIn()).isFalse();
    signIn(SignInMethod.BROWSER);
    assertThat(dial(signIn)).contains("ticket");
  }

  @Test
  void aRefusalStandsAfterOneRefresh() throws IOException {
    signIn(SignInMethod.BROWSER);
    authServer.faults.put(TICKET, new Response(401, "{\"error\":\"session_expired\"}"));

    assertFails(SIGN_IN, () -> dial(signIn));
    assertThat(authServer.count(REFRESH)).isOne();
  }

  @Test
  void aSleepInTheMiddleOfARefreshOnlyCostsAnother() throws Exception {
    signIn(SignInMethod.BROWSER);
    expireAndHoldRefresh();

    FutureTask<String> dial = inBackground(() -> dial(signIn));
    eventually().until(() -> authServer.count(REFRESH) == 1);
    time.jumpWall(Duration.ofHours(8));
    authServer.expireAccess();
    authServer.refreshAnswer.complete(null);

    assertThat(dial.get()).contains("ticket");
    assertThat(authServer.count(REFRESH)).isEqualTo(2);
  }

  @Test
  void aRestartingGatewayGetsThePasswordAtMostOnceAMinute() throws IOException {
    signIn(SignInMethod.PASSWORD);
    authServer.requests().clear();
    authServer.voidSession();
    assertThat(dial(signIn)).contains("ticket");

    authServer.voidSession();
    time.advance(Duration.ofSeconds(59));
    assertFails(NETWORK, () -> dial(signIn)).contains("signs in again");
    assertFails(NETWORK, () -> dial(relaunched()));
    assertThat(authServer.count(LOGIN)).isOne();

    time.advance(Duration.ofSeconds(1));
    assertThat(dial(signIn)).contains("ticket");
    assertThat(authServer.count(LOGIN)).isEqualTo(2);
    assertThat(authServer.replays()).isZero();
  }

  @Test
  void aTransientLoginFailureCountsAndKeepsThePassword() throws IOException {
    signIn(SignInMethod.PASSWORD);
    authServer.voidSession();
    authServer.faults.put(LOGIN, new Response(429, ""));
    assertFails(NETWORK, () -> dial(signIn)).contains("too many");
    authServer.faults.clear();
    assertFails(NETWORK, () -> dial(signIn));

    time.advance(Duration.ofMinutes(1));
    assertThat(dial(signIn)).contains("ticket");
  }

  @Test
  void aRefusedPasswordIsNeverSentAgain() throws IOException {
    signIn(SignInMethod.PASSWORD);
    authServer.voidSession();
    authServer.password = "changed";
    assertFails(SIGN_IN, () -> dial(signIn)).contains("no longer takes the saved password");
    authServer.requests().clear();

    time.advance(Duration.ofHours(1));
    assertFails(SIGN_IN, () -> dial(signIn));
    assertFails(SIGN_IN, () -> dial(relaunched()));
    assertThat(authServer.requests()).isEmpty();
  }

  @Test
  void aPasswordRememberedOfflineLogsInAtTheFirstDial() throws IOException {
    signIn.rememberPassword(" " + MockAuthServer.USER, MockAuthServer.PASSWORD);
    assertThat(authServer.requests()).isEmpty();

    assertThat(dial(relaunched())).contains("ticket");
    assertThat(dial(signIn)).contains("ticket");
    assertThat(authServer.count(LOGIN)).isOne();
  }

  @Test
  void theStatusAloneTellsWhetherAGatewayIsGated() throws IOException {
    assertThat(HermesSignIn.isGated(authServer.route())).isTrue();
    authServer.gated = false;
    assertThat(HermesSignIn.isGated(authServer.route())).isFalse();
    assertThat(authServer.requests()).containsOnly("/api/status");
  }

  private void expireAndHoldRefresh() {
    authServer.expireAccess();
    authServer.requests().clear();
    authServer.refreshAnswer = new CompletableFuture<>();
  }

  private Optional<String> stored() {
    try {
      return secrets.get(KEY);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static FutureTask<String> inBackground(Callable<String> call) {
    var task = new FutureTask<>(call);
    Thread.startVirtualThread(task);
    return task;
  }

  private static ConditionFactory eventually() {
    return await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(30));
  }

  static final class OtherProcess {
    private OtherProcess() {}

    static void main(String[] args) throws IOException {
      var signIn = new HermesSignIn(new OneFile(Path.of(args[1])), KEY, Path.of(args[2]));
      IO.println(dial(Route.to(GatewayAddress.parse(args[0])), signIn));
    }
  }

  /** A keychain of one entry, which two processes can share. */
  private record OneFile(Path file) implements SecretStore {
    @Override
    public Optional<String> get(String key) throws IOException {
      return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
    }

    @Override
    public void put(String key, String value) throws IOException {
      Files.writeString(file, value);
    }

    @Override
    public void remove(String key) throws IOException {
      Files.delete(file);
    }

    @Override
    public boolean isPersistent() {
      return true;
    }
  }
}
