package wakeline.hermes.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.attach.Stage.whoAnswers;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.host.LocalHost;

/** The far machine is played by this one. */
class RemoteSearchTest extends OnStage {

  @Test
  void aGatewayIsFoundThoughTheProgramIsNotOnThePath() throws IOException {
    stage.gateway("a", "ready");
    try (var remote = remote("work")) {
      assertThat(whoAnswers(remote.entrance())).isEqualTo("gateway a");
      assertThat(stage.lines("calls")).allMatch(call -> call.startsWith("-p work gateway "));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {".hermes", "service/hermes", ".hermes/profiles/work"})
  void aDashboardOfThisUserIsTheSecondChoice(String home) throws IOException {
    stage.gateway("a", "absent");
    stage.usual.becomeDashboard(stage.home.resolve(home), "token");
    try (var remote = remote("work")) {
      assertThat(whoAnswers(remote.entrance())).isEqualTo("dashboard");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/home/someone/.hermes", ".hermes/profiles/other"})
  void anotherHomesDashboardIsNotEntered(String home) {
    stage.usual.becomeDashboard(stage.home.resolve(home), "theirs");
    try (var remote = remote("")) {
      assertThatThrownBy(() -> whoAnswers(remote.entrance())).hasMessageContaining("no token");
      assertThat(stage.usual.asked).containsExactly("/api/status");
    }
  }

  @Test
  void withNothingRunningItStartsNothingAndSaysWhatToRun() {
    stage.usual.frozen = true;
    try (var remote = remote("")) {
      assertThatThrownBy(() -> whoAnswers(remote.entrance()))
          .hasMessageEndingWith("run: hermes dashboard --no-open");
      assertThat(stage.lines("calls")).containsExactly("-p default gateway tickets --probe --json");
    }
  }

  private Attachment remote(String profile) {
    return new Attachment(
        new RemoteSearch(new LocalHost(stage.environment), profile, stage.usual.port()));
  }
}
