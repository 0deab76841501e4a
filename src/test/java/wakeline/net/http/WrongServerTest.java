package wakeline.net.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import wakeline.link.LinkStatus;
import wakeline.link.LiveLink;
import wakeline.link.ScriptedServer;
import wakeline.link.ScriptedServer.Script;

/** Whatever answers in the gateway's place is named, and never stops the retries. */
class WrongServerTest {
  private static final String TOKEN = "s3cret-session-token";
  private static final String ACCESS_PROXY =
      "An access proxy or another service turned away the request to @ (HTTP %d); it is not Hermes"
          + " that refuses. It may need extra headers.";
  private static final String NOT_HTTP =
      "@ answered, but not as a gateway. Check the port, and whether it needs https.";

  @AutoClose private final ScriptedServer server = new ScriptedServer();

  WrongServerTest() throws IOException {}

  static Stream<Arguments> strangers() {
    return Stream.of(
        stranger(
            "a web page",
            peer -> peer.respond(200, "<html>It works!</html>"),
            "@ answered (HTTP 200), but it is not a Hermes gateway. Check the name, the port and the path."),
        stranger(
            "a login page",
            peer -> peer.respond(302, "", "Location: /login"),
            "@ redirects to a page of its own (HTTP 302). Check the path, or look for a login page in"
                + " your browser."),
        stranger(
            "a proxy's 401 in Hermes's own words",
            peer -> peer.respond(401, "{\"detail\":\"Unauthorized\"}", "WWW-Authenticate: Basic"),
            ACCESS_PROXY.formatted(401)),
        stranger(
            "a proxy's 403", peer -> peer.respond(403, "Forbidden"), ACCESS_PROXY.formatted(403)),
        stranger(
            "a proxy's 401 on all but the status",
            hermesWhoseSessions(peer -> peer.respond(401, "<html>Sign in</html>")),
            ACCESS_PROXY.formatted(401)),
        stranger(
            "a proxy's 503", peer -> peer.respond(503, ""), "@ is not ready to serve (HTTP 503)."),
        stranger(
            "a proxy that blocks only WebSockets",
            hermesWhoseSessions(peer -> peer.respond(200, "{}")),
            "The gateway takes the token, but its WebSocket was turned away (HTTP 403). A proxy in front of it must allow WebSockets, and pass on the Upgrade and Connection headers."),
        stranger(
            "an error that echoes the token",
            hermesWhoseSessions(peer -> peer.respond(500, "{\"detail\":\"no\\n" + TOKEN + "\"}")),
            "The gateway answered HTTP 500: no [token]"),
        stranger(
            "Hermes under a name that it is not bound to",
            peer -> peer.respond(400, "{\"detail\":\"Invalid Host header. Use the bound one.\"}"),
            "Hermes does not answer to the name 127.0.0.1. Connect over SSH, or give Hermes a password (dashboard.basic_auth) and start it with --host 0.0.0.0, which answers to any name."),
        stranger(
            "a proxy whose gateway is down",
            peer -> peer.respond(502, ""),
            "The proxy at @ cannot reach the gateway behind it (HTTP 502). Check that the gateway is running, on the port that the proxy forwards to."),
        stranger(
            "Cloudflare with its tunnel down",
            peer -> peer.respond(530, "error code: 1033"),
            "Cloudflare has no tunnel to @ (HTTP 530). Check that cloudflared is running on the server."),
        stranger(
            "Cloudflare's bot check",
            peer -> peer.respond(403, "", "cf-mitigated: challenge"),
            "Cloudflare answered for @ with a challenge that only a browser can pass. Exempt that name from its bot checks."),
        stranger(
            "Caddy's https port",
            peer -> peer.respond(400, "Client sent an HTTP request to an HTTPS server."),
            "@ expects https. Start the address with https://."),
        stranger(
            "a gateway that has moved",
            peer -> peer.respond(308, "", "Location: https://new.example/hermes/api/status"),
            "@ redirects to https://new.example/hermes. If that is your gateway, use that address."),
        stranger("an SSH server", peer -> peer.write("SSH-2.0-OpenSSH_9.6\r\n"), NOT_HTTP),
        stranger("bytes with no line end", peer -> peer.write(new byte[] {21, 3, 3}), NOT_HTTP),
        stranger(
            "endless headers",
            peer -> peer.write("HTTP/1.1 101 X\r\nX: " + "x".repeat(1 << 20)),
            NOT_HTTP));
  }

  @ParameterizedTest
  @MethodSource("strangers")
  void isExplainedAndRetried(Script stranger, String sentence) {
    server.play(stranger);
    try (var link = new LiveLink(server.address(), TOKEN)) {
      assertThat(link.awaitFailure().message())
          .isEqualTo(sentence.replace("@", server.address().hostAndPort()));

      server.play(ScriptedServer.GATEWAY);

      link.assertWorksAfterRetry();
    }
  }

  @Test
  void aWebSocketThatNeverSaysReadyIsNotAGateway() {
    server.play(peer -> peer.upgrade().serve());
    try (var link = new LiveLink(server.address(), TOKEN)) {
      link.awaitReports(1);
      link.time.advance(Duration.ofSeconds(10));

      assertThat(link.status().failure().message())
          .isEqualTo(
              "The server opened a WebSocket but never announced a gateway. Check the address.");
      server.play(ScriptedServer.GATEWAY);
      link.assertWorksAfterRetry();
    }
  }

  @Test
  void aGatewayThatWantsAPasswordStopsTheRetries() {
    server.play(hermesWhoseSessions(peer -> peer.respond(401, "{\"error\":\"unauthenticated\"}")));
    try (var link = new LiveLink(server.address(), TOKEN)) {
      assertThat(link.awaitFailure().message()).contains("wants a password or browser sign-in");
      assertThat(link.status().state()).isEqualTo(LinkStatus.State.REFUSED);
    }
  }

  private static Script hermesWhoseSessions(Script sessions) {
    return peer -> {
      if (peer.request().startsWith("GET /api/status")) {
        peer.respond(200, "{\"gateway_running\":false}");
      } else if (peer.request().startsWith("GET /api/sessions")) {
        sessions.play(peer);
      } else {
        peer.respond(403, "");
      }
    };
  }

  private static Arguments stranger(String name, Script script, String sentence) {
    return argumentSet(name, script, sentence);
  }
}
