package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.net.GatewayAddress;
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
  void aWrongTokenStopsTheRetries(RealHermes hermes) {
    try (var link = new LiveLink(GatewayAddress.parse(hermes.url().toString()), "not-the-token")) {
      assertThat(link.awaitFailure().message()).isEqualTo("The gateway refused the session token.");
      assertThat(link.status().state()).isEqualTo(LinkStatus.State.REFUSED);
    }
  }
}
