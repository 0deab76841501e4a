package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.demo.DemoGateway;
import wakeline.demo.DemoStatus;
import wakeline.link.LinkStatus.State;
import wakeline.net.ConnectFailure;
import wakeline.net.GatewayAddress;

/** The whole client, over real sockets, against the demo gateway. */
class DemoLinkIT {
  private DemoGateway demo;
  private GatewayAddress address;

  @BeforeEach
  void startGateway(@TempDir Path home) throws IOException {
    demo = DemoGateway.start(home);
    address = GatewayAddress.parse(demo.url().toString());
  }

  @AfterEach
  void stopGateway() {
    demo.close();
  }

  @Test
  void connectsCallsAndMeasuresTheRoundTrip() {
    try (var link = new LiveLink(address, demo.token())) {
      link.assertWorks();

      link.await(() -> link.status().roundTrip() != null);
      assertThat(link.timeline()).containsExactly("Connecting.", "Connected.");
    }
  }

  @Test
  void aWrongTokenStopsTheRetriesUntilTheUserAsks() {
    try (var link = new LiveLink(address, "not-the-token")) {
      assertThat(link.awaitFailure().message()).isEqualTo("The gateway refused the session token.");
      assertThat(link.status().state()).isEqualTo(State.REFUSED);
      assertThat(link.time.pendingTasks()).isZero();

      link.client.trigger(new ProbeTrigger(ProbeTrigger.Kind.USER, "Retry now."));

      assertThat(link.status().state()).isEqualTo(State.CONNECTING);
      assertThat(link.awaitFailure().kind()).isEqualTo(ConnectFailure.Kind.SIGN_IN);
    }
  }

  @Test
  void keepsTryingWhileNothingListens() {
    demo.stop();
    awaitGateway(DemoStatus.State.STOPPED);
    try (var link = new LiveLink(address, demo.token())) {
      assertThat(link.awaitFailure().message())
          .isEqualTo(
              "Nothing is listening at %s. Is the gateway running there?", address.hostAndPort());

      demo.restart();
      awaitGateway(DemoStatus.State.RUNNING);

      link.assertWorksAfterRetry();
    }
  }

  @Test
  void replacesASilentlyCutSocket() {
    try (var link = new LiveLink(address, demo.token())) {
      link.assertWorks();
      demo.cutLink();

      link.await(
          () -> {
            link.time.advance(Duration.ofMillis(50));
            return link.status().generation() > 1;
          });

      link.assertWorks();
      assertThat(link.log())
          .contains("[lifecycle] websocket silent drop detected; forcing reconnect");
    }
  }

  private void awaitGateway(DemoStatus.State state) {
    LiveLink.polling().until(() -> demo.status().get().state() == state);
  }
}
