package wakeline.net.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.hermes.rest.Credentials;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.link.LinkStatus;
import wakeline.link.LiveLink;
import wakeline.link.ScriptedServer;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.tls.TlsTrust;
import wakeline.net.tls.TlsTrustTest;
import wakeline.net.ws.WebSocketDialer;
import wakeline.net.ws.WebSocketEndpoint;

class ExtraHeadersTest {
  private static final String SECRET = "s3cret-service-token";
  private static final String LINES = "CF-Access-Client-Id: id\nCF-Access-Client-Secret: " + SECRET;

  @AutoClose private final ScriptedServer server = new ScriptedServer();
  @AutoClose private final ScriptedServer loginPage = new ScriptedServer();
  private final List<String> requests = new CopyOnWriteArrayList<>();

  ExtraHeadersTest() throws IOException {}

  @Test
  void anAccessProxyGetsItsHeadersOnRestTicketAndSocket() throws ConnectFailureException {
    server.play(this::accessProxy);

    assertThat(TlsTrustTest.get(route(LINES)).status()).isEqualTo(200);
    try (var link = linkWithTickets(route(LINES))) {
      link.assertWorks();
    }

    assertThat(requests)
        .map(request -> request.substring(0, request.indexOf(" HTTP")))
        .containsExactly("GET /", "POST /ticket", "GET /api/ws");
  }

  @Test
  void expiredHeadersAreBlamedOnTheProxyAndNeverFollowItsRedirect() {
    server.play(this::accessProxy);

    try (var link = linkWithTickets(route(LINES.replace(": id", ": old")))) {
      assertThat(link.awaitFailure().message())
          .startsWith("Cloudflare Access turned away")
          .endsWith("it is not Hermes that refuses. Its extra headers may have expired.");
      assertThat(link.status().state()).isEqualTo(LinkStatus.State.RECONNECTING);
    }
    assertThat(loginPage.connections()).isZero();
  }

  @Test
  void theSignInKeepsItsOwnHeaderAndCookiesAddUp() throws ConnectFailureException {
    server.play(this::accessProxy);

    new GatewayHttp(route("authorization: proxy\ncookie: a=1").open(), Duration.ofMinutes(1))
        .send("GET", "/", Map.of("Authorization", "hermes", "Cookie", "b=2"), null);

    assertThat(requests.getFirst())
        .contains(": hermes\r\n", ": a=1; b=2\r\n")
        .doesNotContain("proxy");
  }

  @Test
  void linesAreReadAsPeoplePasteThem() {
    assertThat(DirectRoute.parseHeaders("\ufeff X-One :a:b \r\n\r\nX-Two:\u00a0Basic c==\n"))
        .containsExactly(entry("X-One", "a:b"), entry("X-Two", "Basic c=="));
    assertThat(DirectRoute.parseHeaders(" \n")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hunter2                     | has no colon
          : hunter2                   | needs a name
          my hunter2: x               | needs a name
          hunter2:                    | has no value
          X-Key: hunter2é             | outside ASCII
          host: hunter2               | only Wakeline may set
          Sec-WebSocket-Key: hunter2  | only Wakeline may set
          Proxy-Authorization: hunter2| only Wakeline may set
          x-first: hunter2            | repeats the name
          """)
  void aBadLineIsNumberedAndNeverQuoted(String line, String why) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DirectRoute.parseHeaders("X-First: 1\n" + line))
        .withMessageContainingAll("Header line 2", why)
        .withMessageNotContaining("hunter2");
  }

  @Test
  void aValueCannotSmuggleInAnotherHeader() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> new DirectRoute(server.address(), TlsTrust.SYSTEM, Map.of("A", "1\r\nB: 2")));
  }

  @Test
  void valuesAreNeverPrinted() throws ConnectFailureException {
    assertThat(route(LINES) + " " + route(LINES).open()).doesNotContain(SECRET);
  }

  private void accessProxy(ScriptedServer.Peer peer) throws IOException, GeneralSecurityException {
    requests.add(peer.request());
    if (!LINES.lines().allMatch(peer.request()::contains)) {
      peer.respond(302, "", "Location: " + loginPage.address() + "/cdn-cgi/access/login/box");
    } else if (peer.request().startsWith("GET /api/ws")) {
      ScriptedServer.GATEWAY.play(peer);
    } else {
      peer.respond(200, "{}");
    }
  }

  private DirectRoute route(String lines) {
    return new DirectRoute(server.address(), TlsTrust.SYSTEM, DirectRoute.parseHeaders(lines));
  }

  private static LiveLink linkWithTickets(Route route) {
    return new LiveLink(new WebSocketDialer(new HermesEndpoint(route, new Tickets())), SECRET);
  }

  /** A sign-in that makes a request before each dial. */
  private static final class Tickets implements Credentials {
    @Override
    public GatewayHttp.Response send(GatewayHttp http, String method, String route, String json)
        throws ConnectFailureException {
      return http.send(method, route, Map.of(), json);
    }

    @Override
    public WebSocketEndpoint.Upgrade upgrade(GatewayHttp http) throws ConnectFailureException {
      send(http, "POST", "/ticket", "{}");
      return new WebSocketEndpoint.Upgrade("/api/ws", List.of());
    }

    @Override
    public String refusalMessage(boolean gated) {
      return "Signed out.";
    }

    @Override
    public String redact(String text) {
      return text;
    }
  }
}
