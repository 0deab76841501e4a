package wakeline.net.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import wakeline.link.ScriptedServer;
import wakeline.net.route.OpenRoute;

class SlowTransferIT {
  @Test
  void aBodyThatKeepsArrivingOutlastsTheTimeout() throws IOException {
    try (var server = new ScriptedServer()) {
      server.play(
          peer -> {
            peer.request();
            peer.write("HTTP/1.1 200 OK\r\nContent-Length: 80\r\n\r\n");
            for (int i = 0; i < 80; i++) {
              LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
              peer.write("x");
            }
          });
      var http = new GatewayHttp(new OpenRoute(server.address(), () -> {}), Duration.ofSeconds(3));

      assertThat(http.send("GET", "/", Map.of(), null).body()).isEqualTo("x".repeat(80));
    }
  }
}
