package wakeline.hermes.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.attach.Stage.whoAnswers;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.host.LocalHost;

/** The records and answers of {@code gateway/run_idle_exit.py} and {@code gateway_runtime.py}. */
class IdleExitTest extends OnStage {
  private static final String IDLE =
      "auto-started gateway idle for 600s (gateway.unmanaged_idle_exit_seconds)";

  @ParameterizedTest
  @ValueSource(strings = {IDLE, "auto-started gateway idle; restarting to load a plugin"})
  void aGatewayThatExitedForLackOfClientsIsStartedAgain(String reason) throws IOException {
    stage.gateway("a", "ready");
    try (var hermes = stage.local("")) {
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway a");
      ends("stopped", reason);
      stage.write("startable", "ready");

      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway b");
      assertThat(stage.lines("calls"))
          .containsOnlyOnce("-p default gateway attach --recover --json");
    }
  }

  @Test
  void oneThatIsStillExitingIsWaitedFor() throws IOException {
    stage.gateway("a", "draining idle_exit");
    stage.write("startable", "ready");
    try (var hermes = stage.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.entrance())).hasMessageContaining("shutting down");
      ends("stopped", IDLE);

      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway b");
    }
  }

  @Test
  void overSshAProfileFindsTheExitInTheHomeOfTheGatewayThatServedIt() throws IOException {
    ends("stopped", IDLE);
    stage.write(".hermes/profiles/work/config.yaml", "");
    stage.write("startable", "ready");
    stage.environment.put("PATH", "/usr/bin:/bin");
    var search = new RemoteSearch(new LocalHost(stage.environment), "work", stage.usual.port());
    try (var attachment = new Attachment(search)) {
      assertThat(whoAnswers(attachment.entrance())).isEqualTo("gateway b");
    }
  }

  /** The stage fails the test if anything asks for a start. */
  @ParameterizedTest
  @CsvSource({"stopped,''", "stopped,Gateway stopped", "startup_failed," + IDLE, "running," + IDLE})
  void oneThatWasStoppedOrCrashedIsLeftAlone(String state, String reason) throws IOException {
    stage.gateway("a", "ready");
    try (var hermes = stage.local("")) {
      whoAnswers(hermes.entrance());
      ends(state, reason);

      assertThatThrownBy(() -> whoAnswers(hermes.entrance()))
          .hasMessageEndingWith("hermes gateway start");
    }
  }

  @Test
  void lookingStartsNothing() throws IOException {
    ends("stopped", IDLE);
    try (var hermes = stage.local("")) {
      assertThat(hermes.look().kind()).isEqualTo(LocalHermes.Kind.INSTALLED);
    }
  }

  @Test
  void aStartThatFailsIsReportedInHermessWords() throws IOException {
    ends("stopped", IDLE);
    stage.write("startable", "inaccessible runtime_exited");
    try (var hermes = stage.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.entrance()))
          .hasMessageContaining("gateway inaccessible");
    }
  }

  private void ends(String state, String reason) throws IOException {
    stage.gateway("b", "absent");
    stage.write(
        ".hermes/gateway_state.json",
        """
        {"gateway_state":"%s","exit_reason":"%s","served_profiles":["default","work"]}"""
            .formatted(state, reason));
  }
}
