package wakeline.net.ws;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.SessionToken;
import wakeline.link.LinkStatus;
import wakeline.link.LiveLink;
import wakeline.link.ScriptedServer;
import wakeline.net.ConnectFailure;
import wakeline.net.GatewayAddress;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.Route;
import wakeline.net.tls.TlsTrust;
import wakeline.rig.TestCertificateAuthority;

/** That a socket abandoned in any state leaves no thread, and that a busy one is not silent. */
class WebSocketDialerTest {
  private static final String TOKEN = "s3cret-session-token";
  private static SSLContext rightName;
  private static TlsTrust trust;

  private final Set<String> earlierTasks = runningTasks().collect(toSet());

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws Exception {
    var authority = new TestCertificateAuthority(folder);
    rightName = authority.issue("IP:127.0.0.1").context();
    trust = new TlsTrust(Optional.of(authority.file()), Optional.empty());
  }

  @Test
  void httpsToAPlainServerSaysSo() throws IOException {
    try (var server = server(false)) {
      server.play(peer -> peer.write("HTTP/1.1 400 Bad Request\r\n\r\n"));
      try (var link = new LiveLink(withTls(server.address()), TOKEN)) {
        assertThat(link.awaitFailure().message()).contains("does not use https.");
      }
    }
  }

  @Test
  void aStalledTlsHandshakeLeavesNoThread() throws IOException {
    try (var server = server(false)) {
      server.play(_ -> {});
      try (var link = new LiveLink(withTls(server.address()), TOKEN)) {
        link.await(() -> server.connections() == 1);
        link.time.advance(Duration.ofSeconds(10));

        assertThat(link.status().failure().message())
            .startsWith("The gateway did not answer in time.");
        link.await(() -> socketThreads().isEmpty());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStalledUpgradeLeavesNoThread(boolean tls) throws IOException {
    var request = new CompletableFuture<String>();
    try (var server = server(tls)) {
      server.play(peer -> request.complete(peer.request()));
      try (var link = new LiveLink(new DirectRoute(server.address(), trust, Map.of()), TOKEN)) {
        link.await(request::isDone);

        assertStopEndsThreads(link);
      }
    }
  }

  @Test
  void aStalledExplanationLeavesNoThread() throws IOException {
    var asked = new CompletableFuture<Void>();
    try (var server = server(false)) {
      server.play(
          peer -> {
            if (peer.request().startsWith("GET /api/ws")) {
              peer.respond(403, "");
            } else {
              asked.complete(null);
            }
          });
      try (var link = new LiveLink(new DirectRoute(server.address(), trust, Map.of()), TOKEN)) {
        link.await(asked::isDone);

        assertStopEndsThreads(link);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @DisabledIfSystemProperty(
      named = "wine",
      matches = "true",
      disabledReason = "Unlike Windows, Wine does not end a blocked send when its socket is closed")
  void aFullSendBufferLeavesNoThread(boolean tls) throws IOException {
    try (var server = server(tls)) {
      server.play(ScriptedServer.Peer::greet);
      try (var link = new LiveLink(new DirectRoute(server.address(), trust, Map.of()), TOKEN)) {
        link.await(() -> link.status().state() == LinkStatus.State.CONNECTED);
        String mebibyte = "x".repeat(1 << 20);
        link.await(() -> !link.client.send(mebibyte));

        assertStopEndsThreads(link);
      }
    }
  }

  @Test
  void dialsAbandonedAtOnceLeaveNoThread() throws IOException {
    try (var server = server(false);
        var link = new LiveLink(new DirectRoute(server.address(), trust, Map.of()), TOKEN)) {
      for (int dial = 0; dial < 100; dial++) {
        link.client.stop();
        link.time.advance(Duration.ofSeconds(1));
        link.client.start();
      }
      link.assertWorks();

      assertStopEndsThreads(link);
    }
  }

  @Test
  void aSocketIsHeardWhileItsLargeFrameIsDecoded() throws IOException {
    var decoded = new CompletableFuture<Boolean>();
    var heard = new AtomicInteger();
    var slowDecoder =
        new Dialer.Listener() {
          @Override
          public void onFrame(String text) {
            int before = heard.get();
            LiveLink.polling().until(() -> heard.get() >= before + 2);
            decoded.complete(true);
          }

          @Override
          public void onBytes() {
            heard.incrementAndGet();
          }

          @Override
          public void onOpen(InetAddress localAddress) {}

          @Override
          public void onPong(long number) {}

          @Override
          public void onClose(ConnectFailure failure) {
            decoded.complete(false);
          }
        };
    try (var server = server(false)) {
      server.play(peer -> peer.upgrade().text("x".repeat(1 << 20)));
      var endpoint = new HermesEndpoint(Route.to(server.address()), new SessionToken(TOKEN));
      Dialer.Socket socket = new WebSocketDialer(endpoint).dial(slowDecoder);
      try {
        assertThat(decoded).succeedsWithin(Duration.ofSeconds(40)).isEqualTo(true);
      } finally {
        socket.abort();
      }
    }
  }

  @Test
  void aFrameThatExhaustsTheMemoryEndsTheSocketAsTooLarge() throws IOException {
    var closed = new CompletableFuture<ConnectFailure>();
    var listener =
        new Dialer.Listener() {
          @Override
          public void onFrame(String text) {
            throw new OutOfMemoryError("Java heap space");
          }

          @Override
          public void onBytes() {}

          @Override
          public void onOpen(InetAddress localAddress) {}

          @Override
          public void onPong(long number) {}

          @Override
          public void onClose(ConnectFailure failure) {
            closed.complete(failure);
          }
        };
    try (var server = server(false)) {
      server.play(peer -> peer.upgrade().text("x"));
      var endpoint = new HermesEndpoint(Route.to(server.address()), new SessionToken(TOKEN));
      new WebSocketDialer(endpoint).dial(listener);

      assertThat(closed).succeedsWithin(Duration.ofSeconds(40));
      assertThat(closed.join().kind()).isEqualTo(ConnectFailure.Kind.TOO_LARGE);
      assertThat(closed.join().message()).contains("ran out of memory");
    }
  }

  private void assertStopEndsThreads(LiveLink link) {
    assertThat(socketThreads()).hasSizeGreaterThanOrEqualTo(2);
    link.client.stop();
    LiveLink.polling().untilAsserted(() -> assertThat(socketThreads()).isEmpty());
  }

  private Set<String> socketThreads() {
    return runningTasks()
        .filter(task -> !earlierTasks.contains(task))
        .filter(
            task ->
                Stream.of(
                        "wakeline-socket",
                        "WebSocket",
                        "wakeline-request",
                        "wakeline-dial-progress")
                    .anyMatch(task::startsWith))
        .collect(toSet());
  }

  /** A pooled thread is reused, and has the name of the task that it runs. */
  private static Stream<String> runningTasks() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(thread -> thread.getName() + " on " + thread.threadId());
  }

  private static ScriptedServer server(boolean tls) throws IOException {
    return tls ? new ScriptedServer(rightName.getServerSocketFactory()) : new ScriptedServer();
  }

  private static GatewayAddress withTls(GatewayAddress plain) {
    return new GatewayAddress(true, plain.host(), plain.port(), "");
  }
}
