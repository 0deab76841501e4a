package wakeline.link;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.io.Json;
import wakeline.net.GatewayAddress;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

/** That real Hermes answers a ping and refuses a token as the client expects. */
@ExtendWith(RealHermesExtension.class)
class RealHermesLinkIT {

  @Test
  void aWebSocketPingComesBackWithItsNumber(RealHermes hermes) {
    try (var link = new LiveLink(GatewayAddress.parse(hermes.url().toString()), hermes.token())) {
      link.assertWorks();

      link.await(() -> link.status().roundTrip() != null);
      assertThat(link.timeline()).containsExactly("Connecting.", "Connected.");
    }
  }

  @Test
  void aLargeCallAndItsReplyCrossCompressedAndIntact(RealHermes hermes) throws IOException {
    // Hermes names an unknown method in its error, which makes it an echo.
    String method = IntStream.range(0, 50_000).mapToObj(i -> "grüß😀" + i % 100).collect(joining());
    try (var relay = FaultRelay.start(hermes.url());
        var link = new LiveLink(GatewayAddress.parse(relay.url().toString()), hermes.token())) {
      link.await(() -> link.status().state() == LinkStatus.State.CONNECTED);
      var frames = new ArrayList<CallResult<JsonNode>>();

      for (int call = 0; call < 2; call++) {
        link.client.call(method, Json.object(), frames::add);
      }
      link.await(() -> frames.size() == 2);

      assertThat(frames)
          .allMatch(
              it ->
                  it instanceof CallResult.Rejected<JsonNode>(_, String message)
                      && message.contains(method.substring(0, 100)));
      assertThat(relay.traffic().bytes()).isLessThan(method.length());
    }
  }

  @Test
  void aWrongTokenStopsTheRetries(RealHermes hermes) {
    try (var link = new LiveLink(GatewayAddress.parse(hermes.url().toString()), "not-the-token")) {
      assertThat(link.awaitFailure().message()).isEqualTo("The gateway refused the session token.");
      assertThat(link.status().state()).isEqualTo(LinkStatus.State.REFUSED);
    }
  }
}
