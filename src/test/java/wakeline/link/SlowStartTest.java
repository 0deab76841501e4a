package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import wakeline.link.LinkStatus.State;
import wakeline.net.ConnectFailure;
import wakeline.net.GatewayAddress;
import wakeline.net.route.OpenRoute;
import wakeline.rig.FaultRelay;

/** A network, a tunnel or a sign-in that takes its time. */
class SlowStartTest extends FakeTimeLink {
  private static final String TOKEN = "s3cret-session-token";

  @Test
  void aLaunchThatIsRefusedForTwentySecondsConnectsByItself() throws IOException {
    try (var server = new ScriptedServer();
        var relay = FaultRelay.start(URI.create(server.address().toString()))) {
      relay.refuse(true);
      try (var link = new LiveLink(GatewayAddress.parse(relay.url().toString()), TOKEN)) {
        link.await(() -> link.status().reconnecting() != null);
        while (link.time.elapsed().toSeconds() < 20) {
          link.time.advance(link.status().reconnecting().delay());
          link.await(() -> link.status().reconnecting() != null);
          assertThat(link.status().failure().message()).startsWith("Nothing is listening");
        }

        relay.refuse(false);

        link.assertWorksAfterRetry();
      }
    }
  }

  @Test
  void theDeadlineStartsWhenThePreparationEnds() {
    network.swallowDials();
    connect();

    every(500, 25_000, socket(1).listener::onPreparing);
    at(34_999);
    assertThat(state()).isEqualTo(State.CONNECTING);

    at(35_000);
    assertThat(status().failure()).isEqualTo(ConnectFailure.NO_ANSWER);
  }

  @Test
  void aNetworkChangeStillReplacesADialThatIsPreparing() {
    network.swallowDials();
    connect();
    trigger(ProbeTrigger.Kind.NETWORK);

    every(500, 1_000, socket(1).listener::onPreparing);

    assertThat(network.dialTimes()).containsExactly(0L, 1_000L);
  }

  @Test
  void aRealDialAsksForTimeWhileItsRouteOpens() throws IOException {
    var opened = new CompletableFuture<OpenRoute>();
    try (var server = new ScriptedServer();
        var link = new LiveLink(opened::join, TOKEN)) {
      link.time.advance(Duration.ofSeconds(9));
      link.awaitReports(1);
      link.time.advance(Duration.ofSeconds(9));

      opened.complete(new OpenRoute(server.address(), () -> {}));

      link.assertWorks();
      assertThat(link.status().generation()).isEqualTo(1);
    }
  }
}
