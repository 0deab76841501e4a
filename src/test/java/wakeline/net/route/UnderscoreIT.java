package wakeline.net.route;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import wakeline.link.LiveLink;
import wakeline.link.ScriptedServer;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.proxy.ProxyTest;
import wakeline.net.tls.TlsTrust;
import wakeline.net.tls.TlsTrustTest;
import wakeline.rig.Nginx;

/** The JDK's own server refuses such a name, so nginx serves it. A proxy stands in for DNS. */
class UnderscoreIT {
  @Test
  void aCertificateCoversAnUnderscoreByNameOrWildcardAndInNoOtherWay() throws Exception {
    try (var gateway = new ScriptedServer();
        var nginx = Nginx.inFrontOf(gateway.address().http(""), "DNS:*.box.test,DNS:web_1");
        var proxy = new ScriptedServer()) {
      gateway.play(ProxyTest::echoOrGreet);
      proxy.play(peer -> peer.tunnelTo(nginx.url().getPort()));
      Function<String, Route> to =
          host ->
              new DirectRoute(
                  GatewayAddress.parse("https://" + host + "/hermes"),
                  new TlsTrust(Optional.of(nginx.caFile()), Optional.empty()),
                  Map.of(),
                  ProxyTest.via(proxy.address().toString()),
                  PlainHttpPolicy.PRIVATE_ONLY);

      for (String host : List.of("my_web.box.test", "web_1")) {
        assertThat(TlsTrustTest.get(to.apply(host)).body()).contains("Host: " + host + "\r\n");
        try (var link = new LiveLink(to.apply(host), "token")) {
          link.assertWorks();
        }
      }
      for (String host : List.of("a.my_web.box.test", "web_2", "my_box.test")) {
        ProxyTest.assertBothSay(
            to.apply(host), "The certificate of " + host + ":443 is for another name");
      }
    }
  }
}
