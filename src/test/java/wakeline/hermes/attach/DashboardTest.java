package wakeline.hermes.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.attach.Stage.upgrade;
import static wakeline.hermes.attach.Stage.whoAnswers;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.hermes.attach.LocalHermes.Kind;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

class DashboardTest extends OnStage {

  @Test
  void aRunningDashboardIsEnteredWithTheTokenInItsPage() throws IOException {
    stage.usual.becomeDashboard(stage.home.resolve(".hermes"), "first");
    try (var hermes = stage.local("")) {
      assertThat(hermes.look().kind()).isEqualTo(Kind.RUNNING);
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("dashboard");
      stage.usual.becomeDashboard(stage.home.resolve(".hermes"), "restarted");
      assertThat(upgrade(hermes.entrance()).path()).isEqualTo("/api/ws?token=restarted");
      assertThat(stage.lines("servers")).isEmpty();
    }
  }

  @Test
  void theRecordedPortComesBeforeTheUsualOne() throws IOException {
    stage.usual.becomeDashboard(stage.home.resolve(".hermes"), "usual");
    recorded(ProcessHandle.current().pid());
    try (var hermes = stage.local("")) {
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("recorded");
    }
  }

  @Test
  void theRecordOfADeadProcessIsNotDialled() throws Exception {
    Process gone = new ProcessBuilder("true").start();
    gone.waitFor();
    Stage.Server heir = recorded(gone.pid());
    try (var hermes = stage.local("")) {
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("own server");
      assertThat(heir.asked).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"someone/.hermes", ".hermes/profiles/other"})
  void thePageOfAnotherHomeIsNeverAskedFor(String home) throws IOException {
    stage.usual.becomeDashboard(Files.createDirectories(stage.home.resolve(home)), "theirs");
    try (var hermes = stage.local("")) {
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("own server");
      assertThat(stage.usual.asked).containsExactly("/api/status");
    }
  }

  @Test
  void aServerWhosePageHoldsNoTokenIsLeftAlone() throws IOException {
    stage.usual.becomeDashboard(stage.home.resolve(".hermes"), "hidden");
    stage.usual.page = "{\"error\":\"web UI disabled\"}";
    try (var hermes = stage.local("")) {
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("own server");
    }
  }

  @Test
  void aFrozenDashboardIsWaitedForAndAStoppedOneIsReplaced() throws IOException {
    stage.usual.becomeDashboard(stage.home.resolve(".hermes"), "token");
    try (var hermes = stage.local("")) {
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("dashboard");
      stage.usual.frozen = true;
      assertThatThrownBy(() -> whoAnswers(hermes.entrance())).hasMessageContaining("frozen");
      assertThat(stage.lines("servers")).isEmpty();
      stage.usual.stop();
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("own server");
    }
  }

  @Test
  void aRecordedServerThatWasFrozenFromTheStartIsWaitedFor() throws IOException {
    recorded(ProcessHandle.current().pid()).frozen = true;
    try (var hermes = stage.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.entrance())).hasMessageContaining("frozen");
      assertThat(stage.lines("servers")).isEmpty();
    }
  }

  @Test
  void aRefusedTokenNeverStopsTheRetries() {
    stage.usual.becomeDashboard(stage.home.resolve(".hermes"), "token");
    stage.usual.admits = _ -> false;
    try (var hermes = stage.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.entrance()))
          .isInstanceOfSatisfying(
              ConnectFailureException.class,
              e -> assertThat(e.failure().kind()).isEqualTo(ConnectFailure.Kind.NETWORK));
    }
  }

  private Stage.Server recorded(long pid) throws IOException {
    Stage.Server server = stage.server("recorded");
    server.becomeDashboard(stage.home.resolve(".hermes"), "recorded");
    stage.write(
        ".local/state/hermes/gateway-locks/host-serve.json",
        "{\"role\":\"serve\",\"pid\":" + pid + ",\"port\":" + server.port() + "}");
    return server;
  }
}
