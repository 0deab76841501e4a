package wakeline.hermes.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.discovery.FakeInstall.upgrade;
import static wakeline.hermes.discovery.FakeInstall.whoAnswers;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.gateway.LocalDetection.Kind;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

class DashboardServerTest extends FakeInstallFixture {

  @Test
  void aRunningDashboardIsEnteredWithTheTokenInItsPage() throws IOException {
    install.usual.becomeDashboard(install.home.resolve(".hermes"), "first");
    try (var hermes = install.local("")) {
      assertThat(hermes.detect().kind()).isEqualTo(Kind.RUNNING);
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("dashboard");
      install.usual.becomeDashboard(install.home.resolve(".hermes"), "restarted");
      assertThat(upgrade(hermes.endpoint()).path()).isEqualTo("/api/ws?token=restarted");
      assertThat(install.lines("servers")).isEmpty();
    }
  }

  @Test
  void theRecordedPortComesBeforeTheUsualOne() throws IOException {
    install.usual.becomeDashboard(install.home.resolve(".hermes"), "usual");
    recorded(ProcessHandle.current().pid());
    try (var hermes = install.local("")) {
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("recorded");
    }
  }

  @Test
  void theRecordOfADeadProcessIsNotDialled() throws Exception {
    Process gone = new ProcessBuilder("true").start();
    gone.waitFor();
    FakeInstall.Server heir = recorded(gone.pid());
    try (var hermes = install.local("")) {
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("own server");
      assertThat(heir.asked).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"someone/.hermes", ".hermes/profiles/other"})
  void thePageOfAnotherHomeIsNeverAskedFor(String home) throws IOException {
    install.usual.becomeDashboard(Files.createDirectories(install.home.resolve(home)), "theirs");
    try (var hermes = install.local("")) {
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("own server");
      assertThat(install.usual.asked).containsExactly("/api/status");
    }
  }

  @Test
  void aServerWhosePageHoldsNoTokenIsLeftAlone() throws IOException {
    install.usual.becomeDashboard(install.home.resolve(".hermes"), "hidden");
    install.usual.page = "{\"error\":\"web UI disabled\"}";
    try (var hermes = install.local("")) {
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("own server");
    }
  }

  @Test
  void aFrozenDashboardIsWaitedForAndAStoppedOneIsReplaced() throws IOException {
    install.usual.becomeDashboard(install.home.resolve(".hermes"), "token");
    try (var hermes = install.local("")) {
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("dashboard");
      install.usual.frozen = true;
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint())).hasMessageContaining("frozen");
      assertThat(install.lines("servers")).isEmpty();
      install.usual.stop();
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("own server");
    }
  }

  @Test
  void aRecordedServerThatWasFrozenFromTheStartIsWaitedFor() throws IOException {
    recorded(ProcessHandle.current().pid()).frozen = true;
    try (var hermes = install.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint())).hasMessageContaining("frozen");
      assertThat(install.lines("servers")).isEmpty();
    }
  }

  @Test
  void aRefusedTokenNeverStopsTheRetries() {
    install.usual.becomeDashboard(install.home.resolve(".hermes"), "token");
    install.usual.admits = _ -> false;
    try (var hermes = install.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint()))
          .isInstanceOfSatisfying(
              ConnectFailureException.class,
              e -> assertThat(e.failure().kind()).isEqualTo(ConnectFailure.Kind.NETWORK));
    }
  }

  private FakeInstall.Server recorded(long pid) throws IOException {
    FakeInstall.Server server = install.server("recorded");
    server.becomeDashboard(install.home.resolve(".hermes"), "recorded");
    install.write(
        ".local/state/hermes/gateway-locks/host-serve.json",
        "{\"role\":\"serve\",\"pid\":" + pid + ",\"port\":" + server.port() + "}");
    return server;
  }
}
