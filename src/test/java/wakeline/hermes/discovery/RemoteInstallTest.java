package wakeline.hermes.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.discovery.FakeInstall.whoAnswers;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.host.LocalHost;

/** The far machine is played by this one. */
class RemoteInstallTest extends FakeInstallFixture {

  @Test
  void aGatewayIsFoundThoughTheProgramIsNotOnThePath() throws IOException {
    install.gateway("a", "ready");
    try (var remote = remote("work")) {
      assertThat(whoAnswers(remote.endpoint())).isEqualTo("gateway a");
      assertThat(install.lines("calls")).allMatch(call -> call.startsWith("-p work gateway "));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {".hermes", "service/hermes", ".hermes/profiles/work"})
  void aDashboardOfThisUserIsTheSecondChoice(String home) throws IOException {
    install.gateway("a", "absent");
    install.usual.becomeDashboard(install.home.resolve(home), "token");
    try (var remote = remote("work")) {
      assertThat(whoAnswers(remote.endpoint())).isEqualTo("dashboard");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/home/someone/.hermes", ".hermes/profiles/other"})
  void anotherHomesDashboardIsNotEntered(String home) {
    install.usual.becomeDashboard(install.home.resolve(home), "theirs");
    try (var remote = remote("")) {
      assertThatThrownBy(() -> whoAnswers(remote.endpoint())).hasMessageContaining("no token");
      assertThat(install.usual.asked).containsExactly("/api/status");
    }
  }

  @Test
  void withNothingRunningItStartsNothingAndSaysWhatToRun() {
    install.usual.frozen = true;
    try (var remote = remote("")) {
      assertThatThrownBy(() -> whoAnswers(remote.endpoint()))
          .hasMessageEndingWith("run: hermes dashboard --no-open");
      assertThat(install.lines("calls"))
          .containsExactly("-p default gateway tickets --probe --json");
    }
  }

  private BackendLocator remote(String profile) {
    return BackendLocator.remote(new LocalHost(install.environment), profile, install.usual.port());
  }
}
