package wakeline.net.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import wakeline.link.ScriptedServer;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;

class GatewayHttpTest {
  @AutoClose private final ScriptedServer server = new ScriptedServer();
  private final GatewayHttp http = client(Duration.ofMinutes(1));

  GatewayHttpTest() throws IOException {}

  @Test
  void anOversizedBodyIsRefusedAndTheNextRequestWorks() throws ConnectFailureException {
    server.play(
        peer -> {
          peer.request();
          peer.write("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n");
          byte[] mebibyte = new byte[1 << 20];
          for (int sent = 0; sent <= 64; sent++) {
            peer.write(mebibyte);
          }
        });

    assertThatThrownBy(() -> get(http))
        .hasMessage("The gateway sent more than the 64 MiB limit at once.");

    server.play(peer -> peer.respond(200, "grüß"));
    assertThat(get(http).body()).isEqualTo("grüß");
  }

  @Test
  void aRedirectIsNotFollowed() throws ConnectFailureException {
    server.play(peer -> peer.respond(302, "", "Location: /login"));

    assertThat(get(http).status()).isEqualTo(302);
    assertThat(server.connections()).isEqualTo(1);
  }

  @Test
  void aBodyThatStopsFails() {
    server.play(peer -> peer.write("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf"));

    assertThatThrownBy(() -> get(client(Duration.ofMillis(200))))
        .hasMessage(
            "%s did not answer in time. It may be busy or frozen.", server.address().hostAndPort());
  }

  @Test
  void anAnswerThatIsNotHttpIsNamed() {
    server.play(peer -> peer.write("SSH-2.0-OpenSSH_9.6\r\n"));

    assertThatThrownBy(() -> get(http)).hasMessageContaining("answered, but not as a gateway");
  }

  private static GatewayHttp.Response get(GatewayHttp http) throws ConnectFailureException {
    return http.send("GET", "/api/status", Map.of(), null);
  }

  private GatewayHttp client(Duration timeout) {
    return new GatewayHttp(new OpenRoute(server.address(), () -> {}), timeout);
  }
}
