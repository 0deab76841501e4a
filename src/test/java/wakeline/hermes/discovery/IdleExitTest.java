package wakeline.hermes.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.discovery.FakeInstall.whoAnswers;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.gateway.LocalDetection;
import wakeline.host.LocalHost;

/** The records and answers of {@code gateway/run_idle_exit.py} and {@code gateway_runtime.py}. */
class IdleExitTest extends FakeInstallFixture {
  private static final String IDLE =
      "auto-started gateway idle for 600s (gateway.unmanaged_idle_exit_seconds)";

  @ParameterizedTest
  @ValueSource(strings = {IDLE, "auto-started gateway idle; restarting to load a plugin"})
  void aGatewayThatExitedForLackOfClientsIsStartedAgain(String reason) throws IOException {
    install.gateway("a", "ready");
    try (var hermes = install.local("")) {
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway a");
      ends("stopped", reason);
      install.write("startable", "ready");

      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway b");
      assertThat(install.lines("calls"))
          .containsOnlyOnce("-p default gateway attach --recover --json");
    }
  }

  @Test
  void oneThatIsStillExitingIsWaitedFor() throws IOException {
    install.gateway("a", "draining idle_exit");
    install.write("startable", "ready");
    try (var hermes = install.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint())).hasMessageContaining("shutting down");
      ends("stopped", IDLE);

      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway b");
    }
  }

  @Test
  void overSshAProfileFindsTheExitInTheHomeOfTheGatewayThatServedIt() throws IOException {
    ends("stopped", IDLE);
    install.write(".hermes/profiles/work/config.yaml", "");
    install.write("startable", "ready");
    install.environment.put("PATH", "/usr/bin:/bin");
    try (var remote =
        BackendLocator.remote(new LocalHost(install.environment), "work", install.usual.port())) {
      assertThat(whoAnswers(remote.endpoint())).isEqualTo("gateway b");
    }
  }

  /** The stage fails the test if anything asks for a start. */
  @ParameterizedTest
  @CsvSource({"stopped,''", "stopped,Gateway stopped", "startup_failed," + IDLE, "running," + IDLE})
  void oneThatWasStoppedOrCrashedIsLeftAlone(String state, String reason) throws IOException {
    install.gateway("a", "ready");
    try (var hermes = install.local("")) {
      whoAnswers(hermes.endpoint());
      ends(state, reason);

      assertThatThrownBy(() -> whoAnswers(hermes.endpoint()))
          .hasMessageEndingWith("hermes gateway start");
    }
  }

  @Test
  void detectionStartsNothing() throws IOException {
    ends("stopped", IDLE);
    try (var hermes = install.local("")) {
      assertThat(hermes.detect().kind()).isEqualTo(LocalDetection.Kind.INSTALLED);
    }
  }

  @Test
  void aStartThatFailsIsReportedInHermessWords() throws IOException {
    ends("stopped", IDLE);
    install.write("startable", "inaccessible runtime_exited");
    try (var hermes = install.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint()))
          .hasMessageContaining("gateway inaccessible");
    }
  }

  private void ends(String state, String reason) throws IOException {
    install.gateway("b", "absent");
    install.write(
        ".hermes/gateway_state.json",
        """
        {"gateway_state":"%s","exit_reason":"%s","served_profiles":["default","work"]}"""
            .formatted(state, reason));
  }
}
