package wakeline.hermes.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.discovery.FakeInstall.eventually;
import static wakeline.hermes.discovery.FakeInstall.upgrade;
import static wakeline.hermes.discovery.FakeInstall.whoAnswers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import wakeline.gateway.LocalDetection.Kind;
import wakeline.net.ConnectFailureException;

class ManagedServerIT extends FakeInstallFixture {

  @Test
  void detectionStartsNothing() {
    try (var hermes = install.local("")) {
      assertThat(hermes.detect().kind()).isEqualTo(Kind.INSTALLED);
      assertThat(install.lines("calls"))
          .containsExactly("-p default gateway tickets --probe --json");
    }
  }

  @Test
  void callersAtOnceShareOneServer() throws Exception {
    try (var hermes = install.local("");
        var callers = Executors.newCachedThreadPool()) {
      Callable<String> call = () -> whoAnswers(hermes.endpoint());
      assertThat(callers.invokeAll(Collections.nCopies(6, call)))
          .extracting(Future::resultNow)
          .containsOnly("own server");
      assertThat(install.lines("servers")).hasSize(1);
      assertThat(hermes.detect().kind()).isEqualTo(Kind.RUNNING);
    }
  }

  @Test
  void theTokenTravelsInTheEnvironmentAndTheDesktopFlagDoesNot() throws IOException {
    install.environment.putAll(Map.of("HERMES_DESKTOP", "1", "HERMES_PARENT_NONCE", "inherited"));
    try (var hermes = install.local("work")) {
      String token = upgrade(hermes.endpoint()).path().replace("/api/ws?token=", "");
      assertThat(token).hasSize(64);
      assertThat(install.lines("environment"))
          .contains("HERMES_DASHBOARD_SESSION_TOKEN=" + token)
          .noneMatch(line -> line.matches("HERMES_(DESKTOP|PARENT_NONCE)=.*"));
      assertThat(install.lines("calls"))
          .endsWith("-p work serve --isolated --host 127.0.0.1 --port 0");
    }
  }

  @Test
  void anAbortedDialNeitherEndsNorDoublesASlowStart() throws IOException {
    install.write("slow", "");
    try (var hermes = install.local("")) {
      abortADialInMidStart(hermes);
      abortADialInMidStart(hermes);
      install.delete("slow");
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("own server");
      assertThat(install.lines("servers")).hasSize(1);
    }
  }

  @Test
  void aFailureBetweenTwoDialsIsReportedToTheSecond() throws IOException {
    install.write("slow", "");
    install.write("failure", "Web UI dependencies not installed");
    try (var hermes = install.local("")) {
      abortADialInMidStart(hermes);
      install.delete("slow");
      eventually().until(() -> Files.exists(install.home.resolve("wakeline/hermes-start.txt")));
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint())).hasMessageContaining("not installed");
      assertThat(install.lines("servers")).hasSize(1);
    }
  }

  @Test
  void aFailedStartQuotesTheOutputAndTheNextDialTriesAgain() throws IOException {
    install.write(
        "failure",
        "Traceback (most recent call last):\n  File \"x.py\"\n\033[31mKeyError: THE_TOKEN\033[0m\n");
    try (var hermes = install.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint()))
          .hasMessageStartingWith("Hermes did not start (exit 1). It said: KeyError: [token] (");
      assertThat(install.lines("wakeline/hermes-start.txt")).hasSize(3);
      install.delete("failure");
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("own server");
    }
  }

  @Test
  void oneThatDiesIsStartedAgainByTheNextDialWithANewToken() throws IOException {
    try (var hermes = install.local("")) {
      String first = upgrade(hermes.endpoint()).path();
      install.living("servers").getFirst().destroyForcibly();
      eventually().until(() -> hermes.detect().kind() == Kind.INSTALLED);
      assertThat(install.lines("servers")).hasSize(1);
      assertThat(upgrade(hermes.endpoint()).path()).isNotEqualTo(first);
      assertThat(install.living("servers")).hasSize(1);
    }
  }

  @Test
  void aFrozenOneIsNotReplacedAndStillEndsWithClose() throws Exception {
    try (var hermes = install.local("")) {
      String first = upgrade(hermes.endpoint()).path();
      String pid = install.lines("servers").getFirst();
      assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + pid).start().waitFor()).isZero();
      install.usual.becomeDashboard(install.home.resolve(".hermes"), "later");
      assertThat(upgrade(hermes.endpoint()).path()).isEqualTo(first);
    }
    eventually().until(() -> install.living("servers").isEmpty());
  }

  @Test
  void closeEndsAStartAndNothingStartsAfterIt() throws IOException {
    install.write("slow", "");
    var hermes = install.local("");
    abortADialInMidStart(hermes);
    hermes.close();
    eventually().until(() -> install.living("servers").isEmpty());
    assertThatThrownBy(() -> whoAnswers(hermes.endpoint())).hasMessage("The connection is closed.");
    assertThat(install.lines("servers")).hasSize(1);
  }

  @Test
  void itEndsWithAKilledJvmEvenIfItIgnoresTheRequest() throws IOException {
    install.write("stubborn", "");
    var command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            App.class.getName());
    command.environment().clear();
    command.environment().putAll(install.environment);
    Process app = command.redirectErrorStream(true).start();
    try {
      assertThat(app.inputReader().lines().anyMatch("own server"::equals)).isTrue();
      assertThat(install.living("servers")).hasSize(1);
    } finally {
      app.destroyForcibly();
    }
    eventually().until(() -> install.living("servers").isEmpty());
  }

  private void abortADialInMidStart(LocalHermes hermes) {
    var dial = new FutureTask<>(() -> upgrade(hermes.endpoint()));
    Thread thread = Thread.ofPlatform().start(dial);
    eventually().until(() -> !install.lines("servers").isEmpty());
    thread.interrupt();
    assertThatThrownBy(dial::get).hasCauseInstanceOf(ConnectFailureException.class);
  }

  /** Connects, says who answered, and waits to be killed. */
  static final class App {
    private App() {}

    public static void main(String[] args) throws Exception {
      var hermes = new LocalHermes(System.getenv(), Path.of(System.getenv("HOME")), "");
      IO.println(whoAnswers(hermes.endpoint()));
      IO.readln();
    }
  }
}
