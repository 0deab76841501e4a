package wakeline.hermes.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.discovery.FakeInstall.eventually;
import static wakeline.hermes.discovery.FakeInstall.upgrade;
import static wakeline.hermes.discovery.FakeInstall.whoAnswers;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.gateway.LocalDetection.Kind;

class TicketedGatewayTest extends FakeInstallFixture {

  @Test
  void aRunningGatewayComesFirstAndGetsANewTicketForEverything() throws IOException {
    install.usual.becomeDashboard(install.home.resolve(".hermes"), "token");
    install.gateway("a", "ready");
    try (var hermes = install.local("")) {
      assertThat(hermes.detect().kind()).isEqualTo(Kind.RUNNING);
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway a");
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway a");
      var first = upgrade(hermes.endpoint());
      assertThat(first.path()).isEqualTo("/api/ws");
      assertThat(first.subprotocols())
          .containsExactly(
              "hermes-gateway-v1", "hermes-gateway-ticket." + install.lines("minted").getLast());
      assertThat(first.subprotocols().getLast()).contains(".interactive.");
      assertThat(upgrade(hermes.endpoint())).isNotEqualTo(first);
      assertThat(install.lines("channels")).hasSize(1);
    }
  }

  @Test
  void anOlderGatewayGivesItsSocketTicketsThroughAttach() throws IOException {
    install.gateway("a", "ready");
    install.write("probe", "{\"protocol\":1,\"purposes\":[\"native-http\"]}");
    try (var hermes = install.local("")) {
      var first = upgrade(hermes.endpoint());
      assertThat(first.subprotocols().getLast()).startsWith("hermes-gateway-ticket.attach.");
      assertThat(upgrade(hermes.endpoint())).isNotEqualTo(first);
    }
  }

  @Test
  void neitherDetectingNorConnectingStartsAStoppedGateway() throws IOException {
    install.gateway("a", "absent");
    try (var hermes = install.local("")) {
      assertThat(hermes.detect().kind()).isEqualTo(Kind.INSTALLED);
      assertThat(install.lines("calls"))
          .containsExactly(
              "-p default gateway tickets --probe --json", "-p default gateway attach --json");
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("own server");
      assertThat(install.lines("forbidden")).isEmpty();
    }
  }

  @Test
  void aGatewayThatStopsIsWaitedForAndFoundOnItsNewPort() throws IOException {
    install.usual.becomeDashboard(install.home.resolve(".hermes"), "token");
    install.gateway("a", "ready");
    try (var hermes = install.local("")) {
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway a");
      install.write("state", "absent");
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint()))
          .hasMessageEndingWith("hermes gateway start");
      install.gateway("b", "ready");
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway b");
      install.gateway("c", "ready");
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway c");
      assertThat(install.lines("servers")).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"starting,is starting", "draining,shutting down", "conflict,gateway conflict"})
  void aGatewayThatIsThereButNotReadyIsNotPassedOver(String state, String words)
      throws IOException {
    install.gateway("a", state);
    try (var hermes = install.local("")) {
      assertThat(hermes.detect().message()).contains(words);
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint())).hasMessageContaining(words);
      assertThat(install.lines("servers")).isEmpty();
    }
  }

  @Test
  void aGatewayThatWaitsForATurnBeforeItRestartsGivesASocket() throws IOException {
    install.gateway("a", "draining restart_wait");
    try (var hermes = install.local("")) {
      assertThat(upgrade(hermes.endpoint()).subprotocols().getLast()).contains(".interactive.a.");
    }
  }

  @Test
  void aChannelThatFallsSilentIsReplacedWithinTheSameDial() throws IOException {
    install.gateway("a", "ready");
    try (var hermes = install.local("")) {
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway a");
      install.write("deaf." + install.lines("channels").getFirst(), "");
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway a");
      assertThat(install.lines("channels")).hasSize(2);
      eventually().until(() -> install.living("channels").size() == 1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "origin,http://127.0.0.1:0,not a port on 127.0.0.1",
    "origin,unix:gateway.sock,not a port on 127.0.0.1",
    "probe,{\"protocol\":2},does not know yet"
  })
  void answersOutsideTheContractAreRefused(String file, String text, String words)
      throws IOException {
    install.gateway("a", "ready");
    install.write(file, text);
    try (var hermes = install.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint())).hasMessageContaining(words);
    }
  }
}
