package wakeline.kurahi.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.link.LinkStatus.State;
import wakeline.link.PingAck;
import wakeline.link.ProbeTrigger;
import wakeline.loop.CapturedLog;
import wakeline.rig.FaultRelay;
import wakeline.rig.SimulatedKurahi;
import wakeline.rig.SimulatedKurahi.Fault;

class KurahiHandshakeTest {
  private SimulatedKurahi gateway;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    gateway = new SimulatedKurahi(home);
  }

  @AfterEach
  void stop() throws IOException {
    gateway.close();
  }

  @Test
  void theLinkComesUpAndIsProvedByAPingFrameAlone() {
    try (var client = new LinkedKurahi(gateway.url(), gateway::token)) {
      client.await(State.CONNECTED);
      var ack = new CompletableFuture<Optional<PingAck>>();
      client.loop.execute(() -> client.link.ping(ack::complete));
      assertThat(ack.join()).isPresent();
      assertThat(gateway.calls("connect"))
          .singleElement()
          .asString()
          .contains("\"displayName\":\"Wakeline\"");
    }
  }

  @Test
  void aResetLinkSignsInAgain() throws IOException {
    try (var relay = FaultRelay.start(gateway.url());
        var client = new LinkedKurahi(relay.url(), gateway::token)) {
      long first = client.await(State.CONNECTED).generation();
      relay.reset();
      client.await(status -> status.generation() > first);
      assertThat(gateway.calls("connect")).hasSize(2);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', Kurahi needs its owner token.",
    "a-wrong-secret, Kurahi refused the owner token."
  })
  void aRefusalStopsTheRetriesAndTheTokenIsReadAfreshForTheNext(String wrong, String message) {
    var token = new AtomicReference<>(wrong);
    try (var log = CapturedLog.ofEverything();
        var client = new LinkedKurahi(gateway.url(), token::get)) {
      assertThat(client.await(State.REFUSED).failure().message()).isEqualTo(message);
      assertThat(gateway.calls("connect")).hasSize(1);

      token.set(gateway.token());
      client.loop.execute(
          () -> client.link.trigger(new ProbeTrigger(ProbeTrigger.Kind.USER, "Retry.")));
      client.await(State.CONNECTED);
      assertThat(log.lines().toString()).doesNotContain(gateway.token(), "a-wrong-secret");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "RATE_LIMITED, too many authentication attempts",
    "SPEAKS_PROTOCOL_4, speaks protocol 4"
  })
  void anyOtherRefusalIsExplainedAndRetried(Fault fault, String words) {
    gateway.injectFault(fault);
    try (var client = new LinkedKurahi(gateway.url(), gateway::token)) {
      assertThat(client.await(State.RECONNECTING).failure().message()).contains(words);
      gateway.clearFault();
      client.await(State.CONNECTED);
    }
  }
}
