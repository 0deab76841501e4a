package wakeline.hermes.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.attach.Stage.patiently;
import static wakeline.hermes.attach.Stage.upgrade;
import static wakeline.hermes.attach.Stage.whoAnswers;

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
import wakeline.hermes.attach.LocalHermes.Kind;
import wakeline.net.ConnectFailureException;

class OwnServerTest extends OnStage {

  @Test
  void lookingStartsNothing() {
    try (var hermes = stage.local("")) {
      assertThat(hermes.look().kind()).isEqualTo(Kind.INSTALLED);
      assertThat(stage.lines("calls")).containsExactly("-p default gateway tickets --probe --json");
    }
  }

  @Test
  void callersAtOnceShareOneServer() throws Exception {
    try (var hermes = stage.local("");
        var callers = Executors.newCachedThreadPool()) {
      Callable<String> call = () -> whoAnswers(hermes.entrance());
      assertThat(callers.invokeAll(Collections.nCopies(6, call)))
          .extracting(Future::resultNow)
          .containsOnly("own server");
      assertThat(stage.lines("servers")).hasSize(1);
      assertThat(hermes.look().kind()).isEqualTo(Kind.RUNNING);
    }
  }

  @Test
  void theTokenTravelsInTheEnvironmentAndTheDesktopFlagDoesNot() throws IOException {
    stage.environment.putAll(Map.of("HERMES_DESKTOP", "1", "HERMES_PARENT_NONCE", "inherited"));
    try (var hermes = stage.local("work")) {
      String token = upgrade(hermes.entrance()).path().replace("/api/ws?token=", "");
      assertThat(token).hasSize(64);
      assertThat(stage.lines("environment"))
          .contains("HERMES_DASHBOARD_SESSION_TOKEN=" + token)
          .noneMatch(line -> line.matches("HERMES_(DESKTOP|PARENT_NONCE)=.*"));
      assertThat(stage.lines("calls"))
          .endsWith("-p work serve --isolated --host 127.0.0.1 --port 0");
    }
  }

  @Test
  void anAbortedDialNeitherEndsNorDoublesASlowStart() throws IOException {
    stage.write("slow", "");
    try (var hermes = stage.local("")) {
      abortADialInMidStart(hermes);
      abortADialInMidStart(hermes);
      stage.delete("slow");
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("own server");
      assertThat(stage.lines("servers")).hasSize(1);
    }
  }

  @Test
  void aFailureBetweenTwoDialsIsToldToTheSecond() throws IOException {
    stage.write("slow", "");
    stage.write("failure", "Web UI dependencies not installed");
    try (var hermes = stage.local("")) {
      abortADialInMidStart(hermes);
      stage.delete("slow");
      patiently().until(() -> Files.exists(stage.home.resolve("wakeline/hermes-start.txt")));
      assertThatThrownBy(() -> whoAnswers(hermes.entrance())).hasMessageContaining("not installed");
      assertThat(stage.lines("servers")).hasSize(1);
    }
  }

  @Test
  void aFailedStartShowsHermessLastWordsAndTheNextDialTriesAgain() throws IOException {
    stage.write(
        "failure",
        "Traceback (most recent call last):\n  File \"x.py\"\n\033[31mKeyError: THE_TOKEN\033[0m\n");
    try (var hermes = stage.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.entrance()))
          .hasMessageStartingWith("Hermes did not start (exit 1). It said: KeyError: [token] (");
      assertThat(stage.lines("wakeline/hermes-start.txt")).hasSize(3);
      stage.delete("failure");
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("own server");
    }
  }

  @Test
  void oneThatDiesIsStartedAgainByTheNextDialWithANewToken() throws IOException {
    try (var hermes = stage.local("")) {
      String first = upgrade(hermes.entrance()).path();
      stage.living("servers").getFirst().destroyForcibly();
      patiently().until(() -> hermes.look().kind() == Kind.INSTALLED);
      assertThat(stage.lines("servers")).hasSize(1);
      assertThat(upgrade(hermes.entrance()).path()).isNotEqualTo(first);
      assertThat(stage.living("servers")).hasSize(1);
    }
  }

  @Test
  void aFrozenOneIsNotReplacedAndStillEndsWithClose() throws Exception {
    try (var hermes = stage.local("")) {
      String first = upgrade(hermes.entrance()).path();
      String pid = stage.lines("servers").getFirst();
      assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + pid).start().waitFor()).isZero();
      stage.usual.becomeDashboard(stage.home.resolve(".hermes"), "later");
      assertThat(upgrade(hermes.entrance()).path()).isEqualTo(first);
    }
    patiently().until(() -> stage.living("servers").isEmpty());
  }

  @Test
  void closeEndsAStartAndNothingStartsAfterIt() throws IOException {
    stage.write("slow", "");
    var hermes = stage.local("");
    abortADialInMidStart(hermes);
    hermes.close();
    patiently().until(() -> stage.living("servers").isEmpty());
    assertThatThrownBy(() -> whoAnswers(hermes.entrance())).hasMessage("The connection is closed.");
    assertThat(stage.lines("servers")).hasSize(1);
  }

  @Test
  void itEndsWithAKilledJvmEvenIfItIgnoresTheRequest() throws IOException {
    stage.write("stubborn", "");
    var command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            App.class.getName());
    command.environment().clear();
    command.environment().putAll(stage.environment);
    Process app = command.redirectErrorStream(true).start();
    try {
      assertThat(app.inputReader().lines().anyMatch("own server"::equals)).isTrue();
      assertThat(stage.living("servers")).hasSize(1);
    } finally {
      app.destroyForcibly();
    }
    patiently().until(() -> stage.living("servers").isEmpty());
  }

  private void abortADialInMidStart(LocalHermes hermes) {
    var dial = new FutureTask<>(() -> upgrade(hermes.entrance()));
    Thread thread = Thread.ofPlatform().start(dial);
    patiently().until(() -> !stage.lines("servers").isEmpty());
    thread.interrupt();
    assertThatThrownBy(dial::get).hasCauseInstanceOf(ConnectFailureException.class);
  }

  /** Connects, says who answered, and waits to be killed. */
  static final class App {
    private App() {}

    public static void main(String[] args) throws ConnectFailureException {
      var hermes = new LocalHermes(System.getenv(), Path.of(System.getenv("HOME")), "");
      IO.println(whoAnswers(hermes.entrance()));
      IO.readln();
    }
  }
}
