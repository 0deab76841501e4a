package wakeline.net.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.link.LiveLink;
import wakeline.link.ScriptedServer;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.Route;
import wakeline.net.tls.TlsTrust;
import wakeline.net.tls.TlsTrustTest;
import wakeline.rig.FaultRelay;
import wakeline.rig.TestCertificateAuthority;

/** The name {@code box.test} is known to the proxy alone, and is never looked up. */
public class ProxyTest {
  private static final String TOKEN = "s3cret-session-token";
  private static final ProxySelector NO_SETTINGS = ProxySelector.of(null);
  private static final String LOGIN = "Proxy-Authorization: Basic bWU6cEBzcw==";

  @AutoClose private final ScriptedServer proxy = new ScriptedServer();

  ProxyTest() throws IOException {}

  @Test
  void httpsIsTunnelledAndEachSideSeesOnlyItsOwnSecrets(@TempDir Path folder) throws Exception {
    var authority = new TestCertificateAuthority(folder);
    List<String> atProxy = new CopyOnWriteArrayList<>();
    List<String> atGateway = new CopyOnWriteArrayList<>();
    try (var gateway =
        new ScriptedServer(authority.issue("DNS:box.test").context().getServerSocketFactory())) {
      gateway.play(
          peer -> {
            atGateway.add(peer.request());
            if (peer.request().startsWith("GET /api/ws")) {
              ScriptedServer.GATEWAY.play(peer);
            }
            peer.respond(200, "hello");
          });
      proxy.play(
          peer -> {
            atProxy.add(peer.request());
            peer.tunnelTo(gateway);
          });
      var route =
          new DirectRoute(
              GatewayAddress.parse("https://box.test"),
              new TlsTrust(Optional.of(authority.file()), Optional.empty()),
              Map.of("X-Key", "for-the-gateway"),
              via("http://me:p%40ss@" + proxy.address().hostAndPort()),
              PlainHttpPolicy.PRIVATE_ONLY);

      assertThat(TlsTrustTest.get(route).body()).isEqualTo("hello");
      try (var link = new LiveLink(route, TOKEN)) {
        link.assertWorks();
      }
    }

    assertThat(atProxy)
        .hasSize(2)
        .allSatisfy(
            head ->
                assertThat(head)
                    .startsWith("CONNECT box.test:443 ")
                    .contains(LOGIN)
                    .doesNotContain("X-Key", TOKEN));
    assertThat(atGateway)
        .hasSize(2)
        .allSatisfy(head -> assertThat(head).contains("X-Key").doesNotContain("Proxy-"));
  }

  @Test
  void plainHttpGoesByTheProxyToo() throws Exception {
    try (var gateway = new ScriptedServer()) {
      proxy.play(
          peer -> {
            assertThat(peer.request()).startsWith("CONNECT box.test:9119 ").contains(LOGIN);
            peer.tunnelTo(gateway);
          });
      gateway.play(ProxyTest::echoOrGreet);
      Route route = through("me:p@ss@" + proxy.address().hostAndPort(), "box.test");

      assertThat(TlsTrustTest.get(route).body())
          .contains("Host: box.test:9119")
          .doesNotContain(LOGIN);
      try (var link = new LiveLink(route, TOKEN)) {
        link.assertWorks();
      }
    }
  }

  @Test
  void socksCarriesRequestsAndTheSocketWithItsPassword() throws Exception {
    List<String> asked = new CopyOnWriteArrayList<>();
    try (var gateway = new ScriptedServer()) {
      gateway.play(ProxyTest::echoOrGreet);
      proxy.play(peer -> peer.socksTo(gateway, asked::add));
      String url = "socks5h://me:p%40%C3%9F@" + proxy.address().hostAndPort();
      Route route =
          through(new ProxyResolver(Map.of("ALL_PROXY", url), NO_SETTINGS), "my_box.test");

      assertThat(TlsTrustTest.get(route).body()).contains("Host: my_box.test:9119");
      try (var link = new LiveLink(route, TOKEN)) {
        link.assertWorks();
      }
    }
    assertThat(asked).containsExactly("me:p@ß my_box.test:9119", "me:p@ß my_box.test:9119");
  }

  @Test
  void theSystemsSocksProxyIsUsedAndAskedForAnewEachTime() throws Exception {
    var setting =
        new AtomicReference<>(
            new Proxy(Proxy.Type.SOCKS, InetSocketAddress.createUnresolved("cafe.test", 1)));
    var settings =
        new ProxySelector() {
          @Override
          public List<Proxy> select(URI uri) {
            return List.of(setting.get());
          }

          @Override
          public void connectFailed(URI uri, SocketAddress address, IOException failure) {}
        };
    Route route = through(new ProxyResolver(Map.of(), settings), "https://box.test");

    assertThat(route.open().transport().proxy().map(Object::toString)).contains("cafe.test:1");
    setting.set(Proxy.NO_PROXY);
    assertThat(route.open().transport().proxy()).isEmpty();
  }

  @Test
  void aSocksProxyThatFailsIsBlamed() throws Exception {
    String at = proxy.address().hostAndPort();
    proxy.play(peer -> peer.write(new byte[] {5, 0, 5, 5, 0, 1}));
    assertBothSay(
        through("socks5h://" + at, "https://box.test"),
        "The SOCKS proxy " + at + " did not connect to box.test:443");
    proxy.play(peer -> peer.write(new byte[] {5, -1}));
    assertBothSay(
        through("socks5h://" + at, "https://box.test"),
        "The SOCKS proxy " + at + " wants a password");
  }

  public static void echoOrGreet(ScriptedServer.Peer peer)
      throws IOException, GeneralSecurityException {
    if (peer.request().startsWith("GET /api/ws")) {
      assertThat(peer.request()).doesNotContain("Host: null");
      ScriptedServer.GATEWAY.play(peer);
    }
    peer.respond(200, peer.request());
  }

  @ParameterizedTest
  @CsvSource({"403, did not connect to box.test:443 (HTTP 403)", "407, wants a password"})
  void aRefusalIsBlamedOnTheProxy(int status, String why) throws ConnectFailureException {
    proxy.play(peer -> peer.respond(status, "", "Proxy-Authenticate: Basic"));
    Route route = through(proxy.address().toString(), "https://box.test");

    assertBothSay(route, "The proxy " + proxy.address().hostAndPort() + " " + why);
  }

  @Test
  void aProxyThatIsDownIsNotMistakenForTheGateway() throws Exception {
    try (var down = FaultRelay.start(URI.create(proxy.address().toString()))) {
      down.refuse(true);

      assertBothSay(
          through(down.url().toString(), "https://box.test"),
          "The proxy " + down.url().getAuthority() + " cannot be reached.");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          box.test          | ''                    | true
          localhost         | ''                    | false
          127.0.0.1         | ''                    | false
          ::1               | ''                    | false
          box.test          | *                     | false
          box.test          | other, BOX.test       | false
          box.test          | .test                 | false
          box.test          | *.test                | false
          box.test          | ox.test               | true
          box.test          | box.test:9119         | false
          box.test          | box.test:80           | true
          box.test          | 10.0.0.0/8            | true
          100.127.0.1       | 100.64.0.0/10         | false
          100.128.0.1       | 100.64.0.0/10         | true
          fd7a::1           | 10.0.0.0/8,fd7a::/16  | false
          fd7a::1           | fd7a::1               | false
          fd7a::1           | [fd7a:0::1]:9119      | false
          192.168.1.5       | 192.168.*             | false
          192.168.1.5       | localhost;192.168.*.* | false
          192.168.1.5       | 192.168.              | false
          192.168.1.5       | 192.168/16            | false
          192.168.1.5       | 192.168.0.0/255.255.0.0 | false
          192.168.1.5       | 192.168.0.0/255.255.255.0 | true
          192.168.1.50      | 192.168.1.5           | true
          192.168.1.5       | 1.5                   | true
          192.168.box.test  | 192.168.*             | true
          box               | <local>               | false
          box.test          | <local>               | true
          box.test          | "other,box.test"      | false
          box.test          | http://box.test/      | false
          box.test          | box.*                 | false
          box.test          | box.test.             | false
          """)
  void loopbackAndExemptHostsGoDirect(String address, String exempt, boolean proxied)
      throws ConnectFailureException {
    var proxyResolver =
        new ProxyResolver(Map.of("ALL_PROXY", "p.test:1", "NO_PROXY", exempt), NO_SETTINGS);

    assertThat(proxyResolver.resolve(GatewayAddress.parse(address)).isPresent()).isEqualTo(proxied);
  }

  @ParameterizedTest
  @CsvSource({"192.168.1.5, true", "box.corp.example, true", "box, true", "box.test, false"})
  void theExceptionsOfWindowsMayHaveWildcards(String host, boolean direct)
      throws ConnectFailureException {
    var proxyResolver =
        new ProxyResolver(
            Map.of(),
            ProxySelector.of(InetSocketAddress.createUnresolved("settings.test", 2)),
            () -> "192.168.*;*.corp.example;<local>");

    assertThat(proxyResolver.resolve(GatewayAddress.parse("http://" + host)).isEmpty())
        .isEqualTo(direct);
  }

  @Test
  void aVariableOutranksTheSettingsForItsSchemeOnly() throws ConnectFailureException {
    var proxyResolver =
        new ProxyResolver(
            Map.of("https_proxy", "http://variable.test:1/"),
            ProxySelector.of(InetSocketAddress.createUnresolved("settings.test", 2)));

    assertThat(proxyResolver.resolve(GatewayAddress.parse("https://box.test")).orElseThrow())
        .hasToString("variable.test:1");
    assertThat(proxyResolver.resolve(GatewayAddress.parse("http://box.test")).orElseThrow())
        .hasToString("settings.test:2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"socks4://me:hunter2@p.test:1080", "p.test:99999", "me:hunter2"})
  void anUnusableVariableIsNamedAndNotBypassed(String value) {
    assertThatThrownBy(() -> through(value, "box.test").open())
        .hasMessageContaining("http_proxy does not name an HTTP or SOCKS5 proxy")
        .hasMessageNotContaining("hunter2");
  }

  public static void assertBothSay(Route route, String start) throws ConnectFailureException {
    try (var link = new LiveLink(route, TOKEN)) {
      assertThat(link.awaitFailure().message()).startsWith(start);
    }
    ConnectFailure rest;
    try {
      rest = new GatewayHttp(route.open(), Duration.ZERO).explainForeign(TlsTrustTest.get(route));
    } catch (ConnectFailureException e) {
      rest = e.failure();
    }
    assertThat(rest.message()).startsWith(start);
  }

  public static Route through(String proxy, String address) {
    return through(via(proxy), address);
  }

  /** With plain http allowed, which leaves the name to the proxy. */
  private static Route through(ProxyResolver proxyResolver, String address) {
    return new DirectRoute(
        GatewayAddress.parse(address),
        TlsTrust.SYSTEM,
        Map.of(),
        proxyResolver,
        PlainHttpPolicy.ANYWHERE);
  }

  public static ProxyResolver via(String url) {
    return new ProxyResolver(Map.of("http_proxy", url, "https_proxy", url), NO_SETTINGS);
  }
}
