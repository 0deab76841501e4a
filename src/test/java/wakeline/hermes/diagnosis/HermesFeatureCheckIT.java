package wakeline.hermes.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.demo.DemoGateway;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkTiming;
import wakeline.link.diagnosis.FeatureSocket;
import wakeline.loop.Loop;
import wakeline.net.GatewayAddress;
import wakeline.net.ws.WebSocketDialer;

class HermesFeatureCheckIT {
  /** Every field that the check reads or could quote holds private text. */
  private static final String BODY =
      """
      {"detail": "PRIVATE", "version": "0.22 PRIVATE", "current": "PRIVATE", "yaml": "PRIVATE",
       "path": "/PRIVATE/config.yaml", "sessions": [{"id": "PRIVATE", "title": "PRIVATE"}],
       "messages": [{"role": "user", "content": "PRIVATE"}], "lines": ["PRIVATE"]}
      """;

  @ParameterizedTest
  @ValueSource(ints = {200, 401, 404, 500})
  void theReportQuotesNothingThatTheGatewaySent(int status, @TempDir Path home) throws IOException {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(BODY.getBytes(UTF_8));
          }
        });
    server.start();
    try (var demo = DemoGateway.start(home);
        var socket = new FeatureSocket(loop -> link(loop, demo))) {
      var address = GatewayAddress.parse("http://127.0.0.1:" + server.getAddress().getPort());
      var rest = new HermesRest(address, new SessionToken("PRIVATE-token"));

      String report = HermesFeatureCheck.check(socket, rest, "PRIVATE-profile").text("Wakeline");

      assertThat(report)
          .contains(
              "of unknown version", "Chat history", status == 200 ? "lacks" : "HTTP " + status)
          .doesNotContain("PRIVATE", demo.token(), "127.0.0.1");
    } finally {
      server.stop(0);
    }
  }

  private static JsonRpcGatewayClient link(Loop loop, DemoGateway demo) {
    var address = GatewayAddress.parse(demo.url().toString());
    var endpoint = new HermesEndpoint(address, new SessionToken(demo.token()));
    return new JsonRpcGatewayClient(
        loop, new WebSocketDialer(endpoint), new HermesProtocol(), LinkTiming.DEFAULT, () -> 0.5);
  }
}
