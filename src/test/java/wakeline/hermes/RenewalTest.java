package wakeline.hermes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static wakeline.hermes.MockGate.LOGIN;
import static wakeline.hermes.MockGate.REFRESH;
import static wakeline.hermes.MockGate.TICKET;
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
import wakeline.hermes.MockGate.Answer;
import wakeline.net.GatewayAddress;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.rig.FaultRelay;

/** Keeping a sign-in through expiry, races, sleep and faults. */
class RenewalTest extends SignInFixture {

  @ParameterizedTest
  @EnumSource
  void tenCallsThatWakeToAnExpiredTokenShareOneRefresh(Way way) throws Exception {
    signIn(way);
    Login twin = relaunched();
    dial(twin);
    expireAndHoldRefresh();

    List<FutureTask<String>> dials =
        IntStream.range(0, 10)
            .mapToObj(i -> inBackground(() -> dial(i % 2 == 0 ? login : twin)))
            .toList();
    patiently().until(() -> gate.count(TICKET) == 10);
    gate.refreshAnswer.complete(null);

    for (FutureTask<String> dial : dials) {
      assertThat(dial.get()).contains("ticket");
    }
    assertThat(gate.count(REFRESH)).isOne();
  }

  @Test
  void anotherProcessesRefreshIsAwaitedAndNotRepeated() throws Exception {
    Path entry = folder.resolve("entry");
    login = new Login(new OneFile(entry), KEY, lockFile());
    signIn(Way.BROWSER);
    expireAndHoldRefresh();
    Process other =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                OtherProcess.class.getName(),
                gate.address().toString(),
                entry.toString(),
                lockFile().toString())
            .redirectErrorStream(true)
            .start();
    try {
      patiently().until(() -> gate.count(REFRESH) == 1);
      FutureTask<String> ours = inBackground(() -> dial(login));
      patiently().until(() -> gate.count(TICKET) == 2);
      patiently().during(Duration.ofMillis(200)).until(() -> gate.replays() == 0);
      gate.refreshAnswer.complete(null);

      assertThat(ours.get()).contains("ticket");
      assertThat(other.inputReader().readAllAsString()).contains("ticket");
      assertThat(gate.count(REFRESH)).isOne();
    } finally {
      other.destroyForcibly();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTokenInheritedFromElsewhereIsRefreshedIfItTooHasExpired(Way way) throws IOException {
    signIn(way);
    gate.expireAccess();
    dial(relaunched());
    gate.expireAccess();

    assertThat(dial(login)).contains("ticket");
    assertThat(gate.replays()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void anAbortedDialSavesItsRefreshBeforeItLetsGoOfTheTunnel(Way way) throws Exception {
    signIn(way);
    Optional<String> before = secrets.get(KEY);
    expireAndHoldRefresh();
    var atRelease = new AtomicReference<Optional<String>>();
    Route tunnel = () -> new OpenRoute(gate.address(), () -> atRelease.set(stored()));

    Thread dialler = Thread.startVirtualThread(new FutureTask<>(() -> dial(tunnel, login)));
    patiently().until(() -> gate.count(REFRESH) == 1);
    dialler.interrupt();
    assertThat(dialler.join(Duration.ofMillis(100))).isFalse();
    gate.refreshAnswer.complete(null);
    dialler.join();

    assertThat(atRelease.get()).isPresent().isNotEqualTo(before);
    assertThat(dial(relaunched())).contains("ticket");
    assertThat(gate.count(REFRESH)).isOne();
  }

  @ParameterizedTest
  @EnumSource
  void aColdStartThroughEveryPassingFaultKeepsTheSignIn(Way way) throws IOException {
    signIn(way);
    gate.expireAccess();
    gate.requests().clear();
    Optional<String> before = stored();
    Login launched = relaunched();

    try (var closed = FaultRelay.start(gate.address().http(""))) {
      closed.refuse(true);
      Route down = Route.to(GatewayAddress.parse(closed.url().toString()));
      assertTrouble(NETWORK, () -> dial(down, launched));
    }
    Map.of(
            new Answer(503, "{\"detail\":\"Auth provider 'nous' unreachable\"}"), NETWORK,
            new Answer(502, "<h1>Bad Gateway</h1>"), NETWORK,
            new Answer(401, "<h1>Authorization Required</h1>"), WRONG_SERVER,
            new Answer(302, ""), WRONG_SERVER,
            new Answer(200, "<h1>Free Wi-Fi</h1>"), WRONG_SERVER)
        .forEach(
            (answer, kind) -> {
              for (String route : List.of(TICKET, REFRESH)) {
                gate.faults.put(route, answer);
                assertTrouble(kind, () -> dial(launched));
                gate.faults.clear();
              }
            });

    assertThat(stored()).isEqualTo(before);
    assertThat(dial(launched)).contains("ticket");
    assertThat(gate.count(LOGIN)).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void aTokenThatCannotBeSavedIsNeitherUsedNorLost(Way way) throws IOException {
    signIn(way);
    gate.expireAccess();
    gate.requests().clear();
    secrets.writable = false;

    assertTrouble(NETWORK, () -> dial(login)).isEqualTo("The keychain is locked.");
    assertTrouble(NETWORK, () -> dial(login));
    assertThat(gate.requests()).containsExactly(TICKET, REFRESH);

    secrets.writable = true;
    assertThat(dial(login)).contains("ticket");
    assertThat(dial(relaunched())).contains("ticket");
    assertThat(gate.count(REFRESH)).isOne();
  }

  @Test
  void anUnsavedTokenDoesNotUndoASignOutElsewhere() throws IOException {
    signIn(Way.BROWSER);
    gate.expireAccess();
    secrets.writable = false;
    assertTrouble(NETWORK, () -> dial(login));
    secrets.writable = true;
    relaunched().signOut();

    assertTrouble(SIGN_IN, () -> dial(login));
    assertThat(stored()).isEmpty();
  }

  @Test
  void aLockedKeychainIsNoSignOutAndSparesARunningApp() throws IOException {
    signIn(Way.BROWSER);
    secrets.readable = false;

    assertTrouble(NETWORK, () -> dial(relaunched())).isEqualTo("The keychain is locked.");
    assertTrouble(NETWORK, login::isSignedIn);
    assertThat(dial(login)).contains("ticket");
  }

  @Test
  void aLockFileThatCannotBeMadeIsNamed() throws IOException {
    Files.createFile(lockFile().getParent());

    assertTrouble(NETWORK, () -> signIn(Way.PASSWORD)).contains(lockFile().toString());
  }

  @Test
  void hermesRefusingTheRefreshEndsABrowserSignIn() throws IOException {
    signIn(Way.BROWSER);
    gate.voidSession();

    assertTrouble(SIGN_IN, () -> dial(login)).isEqualTo("Your sign-in has expired. Sign in again.");
    assertThat(login.isSignedIn()).isFalse();
    signIn(Way.BROWSER);
    assertThat(dial(login)).contains("ticket");
  }

  @Test
  void aRefusalStandsAfterOneRefresh() throws IOException {
    signIn(Way.BROWSER);
    gate.faults.put(TICKET, new Answer(401, "{\"error\":\"session_expired\"}"));

    assertTrouble(SIGN_IN, () -> dial(login));
    assertThat(gate.count(REFRESH)).isOne();
  }

  @Test
  void aSleepInTheMiddleOfARefreshOnlyCostsAnother() throws Exception {
    signIn(Way.BROWSER);
    expireAndHoldRefresh();

    FutureTask<String> dial = inBackground(() -> dial(login));
    patiently().until(() -> gate.count(REFRESH) == 1);
    time.jumpWall(Duration.ofHours(8));
    gate.expireAccess();
    gate.refreshAnswer.complete(null);

    assertThat(dial.get()).contains("ticket");
    assertThat(gate.count(REFRESH)).isEqualTo(2);
  }

  @Test
  void aRestartingGatewayGetsThePasswordAtMostOnceAMinute() throws IOException {
    signIn(Way.PASSWORD);
    gate.requests().clear();
    gate.voidSession();
    assertThat(dial(login)).contains("ticket");

    gate.voidSession();
    time.advance(Duration.ofSeconds(59));
    assertTrouble(NETWORK, () -> dial(login)).contains("signs in again");
    assertTrouble(NETWORK, () -> dial(relaunched()));
    assertThat(gate.count(LOGIN)).isOne();

    time.advance(Duration.ofSeconds(1));
    assertThat(dial(login)).contains("ticket");
    assertThat(gate.count(LOGIN)).isEqualTo(2);
    assertThat(gate.replays()).isZero();
  }

  @Test
  void aLoginThatFailsInPassingCountsAndKeepsThePassword() throws IOException {
    signIn(Way.PASSWORD);
    gate.voidSession();
    gate.faults.put(LOGIN, new Answer(429, ""));
    assertTrouble(NETWORK, () -> dial(login)).contains("too many");
    gate.faults.clear();
    assertTrouble(NETWORK, () -> dial(login));

    time.advance(Duration.ofMinutes(1));
    assertThat(dial(login)).contains("ticket");
  }

  @Test
  void aRefusedPasswordIsNeverSentAgain() throws IOException {
    signIn(Way.PASSWORD);
    gate.voidSession();
    gate.password = "changed";
    assertTrouble(SIGN_IN, () -> dial(login)).contains("no longer takes the saved password");
    gate.requests().clear();

    time.advance(Duration.ofHours(1));
    assertTrouble(SIGN_IN, () -> dial(login));
    assertTrouble(SIGN_IN, () -> dial(relaunched()));
    assertThat(gate.requests()).isEmpty();
  }

  @Test
  void aPasswordRememberedOfflineLogsInAtTheFirstDial() throws IOException {
    login.rememberPassword(" " + MockGate.USER, MockGate.PASSWORD);
    assertThat(gate.requests()).isEmpty();

    assertThat(dial(relaunched())).contains("ticket");
    assertThat(dial(login)).contains("ticket");
    assertThat(gate.count(LOGIN)).isOne();
  }

  @Test
  void theStatusAloneTellsWhetherAGatewayIsGated() throws IOException {
    assertThat(Login.isGated(gate.route())).isTrue();
    gate.gated = false;
    assertThat(Login.isGated(gate.route())).isFalse();
    assertThat(gate.requests()).containsOnly("/api/status");
  }

  private void expireAndHoldRefresh() {
    gate.expireAccess();
    gate.requests().clear();
    gate.refreshAnswer = new CompletableFuture<>();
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

  private static ConditionFactory patiently() {
    return await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(30));
  }

  static final class OtherProcess {
    private OtherProcess() {}

    static void main(String[] args) throws IOException {
      var login = new Login(new OneFile(Path.of(args[1])), KEY, Path.of(args[2]));
      IO.println(dial(Route.to(GatewayAddress.parse(args[0])), login));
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
