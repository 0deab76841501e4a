package wakeline.hermes.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.attach.Stage.patiently;
import static wakeline.hermes.attach.Stage.upgrade;
import static wakeline.hermes.attach.Stage.whoAnswers;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.hermes.attach.LocalHermes.Kind;

class TicketedGatewayTest extends OnStage {

  @Test
  void aRunningGatewayComesFirstAndGetsANewTicketForEverything() throws IOException {
    stage.usual.becomeDashboard(stage.home.resolve(".hermes"), "token");
    stage.gateway("a", "ready");
    try (var hermes = stage.local("")) {
      assertThat(hermes.look().kind()).isEqualTo(Kind.RUNNING);
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway a");
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway a");
      var first = upgrade(hermes.entrance());
      assertThat(first.path()).isEqualTo("/api/ws");
      assertThat(first.subprotocols())
          .containsExactly(
              "hermes-gateway-v1", "hermes-gateway-ticket." + stage.lines("minted").getLast());
      assertThat(first.subprotocols().getLast()).contains(".interactive.");
      assertThat(upgrade(hermes.entrance())).isNotEqualTo(first);
      assertThat(stage.lines("channels")).hasSize(1);
    }
  }

  @Test
  void anOlderGatewayGivesItsSocketTicketsThroughAttach() throws IOException {
    stage.gateway("a", "ready");
    stage.write("probe", "{\"protocol\":1,\"purposes\":[\"native-http\"]}");
    try (var hermes = stage.local("")) {
      var first = upgrade(hermes.entrance());
      assertThat(first.subprotocols().getLast()).startsWith("hermes-gateway-ticket.attach.");
      assertThat(upgrade(hermes.entrance())).isNotEqualTo(first);
    }
  }

  @Test
  void neitherLookingNorConnectingStartsAStoppedGateway() throws IOException {
    stage.gateway("a", "absent");
    try (var hermes = stage.local("")) {
      assertThat(hermes.look().kind()).isEqualTo(Kind.INSTALLED);
      assertThat(stage.lines("calls"))
          .containsExactly(
              "-p default gateway tickets --probe --json", "-p default gateway attach --json");
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("own server");
      assertThat(stage.lines("forbidden")).isEmpty();
    }
  }

  @Test
  void aGatewayThatStopsIsWaitedForAndFoundOnItsNewPort() throws IOException {
    stage.usual.becomeDashboard(stage.home.resolve(".hermes"), "token");
    stage.gateway("a", "ready");
    try (var hermes = stage.local("")) {
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway a");
      stage.write("state", "absent");
      assertThatThrownBy(() -> whoAnswers(hermes.entrance()))
          .hasMessageEndingWith("hermes gateway start");
      stage.gateway("b", "ready");
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway b");
      stage.gateway("c", "ready");
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway c");
      assertThat(stage.lines("servers")).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"starting,is starting", "draining,shutting down", "conflict,gateway conflict"})
  void aGatewayThatIsThereButNotReadyIsNotPassedOver(String state, String words)
      throws IOException {
    stage.gateway("a", state);
    try (var hermes = stage.local("")) {
      assertThat(hermes.look().sentence()).contains(words);
      assertThatThrownBy(() -> whoAnswers(hermes.entrance())).hasMessageContaining(words);
      assertThat(stage.lines("servers")).isEmpty();
    }
  }

  @Test
  void aGatewayThatWaitsForATurnBeforeItRestartsGivesASocket() throws IOException {
    stage.gateway("a", "draining restart_wait");
    try (var hermes = stage.local("")) {
      assertThat(upgrade(hermes.entrance()).subprotocols().getLast()).contains(".interactive.a.");
    }
  }

  @Test
  void aChannelThatFallsSilentIsReplacedWithinTheSameDial() throws IOException {
    stage.gateway("a", "ready");
    try (var hermes = stage.local("")) {
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway a");
      stage.write("deaf." + stage.lines("channels").getFirst(), "");
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway a");
      assertThat(stage.lines("channels")).hasSize(2);
      patiently().until(() -> stage.living("channels").size() == 1);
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
    stage.gateway("a", "ready");
    stage.write(file, text);
    try (var hermes = stage.local("")) {
      assertThatThrownBy(() -> whoAnswers(hermes.entrance())).hasMessageContaining(words);
    }
  }
}
