package wakeline.net.route;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.hermes.diagnosis.HermesConnectionCheck;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.SshRoute;
import wakeline.link.LiveLink;
import wakeline.link.ProbeTrigger;
import wakeline.net.GatewayAddress;
import wakeline.net.tls.TlsTrust;
import wakeline.rig.FaultRelay;
import wakeline.rig.Nginx;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.rig.Sshd;

/** Real Hermes in token mode, behind a real nginx and through a real sshd. */
@ExtendWith(RealHermesExtension.class)
class RoutesIT {

  @Test
  void behindNginxWithTlsAndAPrefixACutIsMended(RealHermes hermes) throws IOException {
    try (var nginx = Nginx.inFrontOf(hermes.url());
        var relay = FaultRelay.start(nginx.url())) {
      Route route = pasted(nginx, nginx.urlThrough(relay.url()));
      assertThat(steps(route, hermes.token()))
          .containsExactly(
              "DNS", "Connection", "Certificate", "Hermes", "Sign-in", "WebSocket", "Ready");
      assertThat(steps(route, "not-the-token")).endsWith("Sign-in failed");

      try (var link = new LiveLink(route, hermes.token())) {
        link.assertWorks();
        cutAndWake(link, relay);
      }
    }
  }

  @Test
  void anNginxThatDropsTheUpgradeIsFoundOut(RealHermes hermes) throws IOException {
    try (var nginx = Nginx.withoutWebSockets(hermes.url())) {
      assertThat(steps(pasted(nginx, nginx.url()), hermes.token()))
          .endsWith("Sign-in", "WebSocket failed");
    }
  }

  @Test
  void twentyTunnelsDieInSleepAndOneIsLeft(RealHermes hermes) throws IOException {
    try (var sshd = Sshd.start()) {
      var route = new SshRoute(sshd.target(), hermes.url().getPort());
      assertThat(steps(route, hermes.token()))
          .containsExactly("Route", "Hermes", "Sign-in", "WebSocket", "Ready");

      try (var link = new LiveLink(route, hermes.token())) {
        link.assertWorks();
        for (int sleep = 0; sleep < 20; sleep++) {
          cutAndWake(link, sshd.relay());
        }
        link.await(() -> sshd.clients().size() == 1);
      }
      LiveLink.polling().until(() -> sshd.clients().isEmpty());
    }
  }

  private static void cutAndWake(LiveLink link, FaultRelay relay) {
    long before = link.status().generation();
    relay.cut();
    link.client.trigger(new ProbeTrigger(ProbeTrigger.Kind.WAKE, "Woke."));
    link.await(
        () -> {
          // Fake time hurries to the second dial, and then keeps behind the real one.
          boolean dialling = link.timeline().getLast().startsWith("Wakeline is");
          link.time.advance(Duration.ofMillis(dialling ? 1 : 100));
          return link.status().generation() > before;
        });
    link.assertWorks();
  }

  /** As copied from the address bar of the dashboard. */
  private static Route pasted(Nginx nginx, URI base) {
    var trust = new TlsTrust(Optional.of(nginx.caFile()), Optional.empty());
    return new DirectRoute(GatewayAddress.parse(base + "/sessions"), trust, Map.of());
  }

  private static List<String> steps(Route route, String token) {
    List<String> steps = new ArrayList<>();
    HermesConnectionCheck.run(
        new HermesEndpoint(route, new SessionToken(token)),
        step -> steps.add(step.name() + (step.ok() ? "" : " failed")));
    return steps;
  }
}
