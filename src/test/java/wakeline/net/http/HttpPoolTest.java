package wakeline.net.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ProxySelector;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import wakeline.link.ScriptedServer;
import wakeline.loop.BlockingExecutor;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.proxy.ProxyResolver;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.tls.TlsTrust;

class HttpPoolTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

  @AutoClose private final ScriptedServer server = new ScriptedServer();
  @AutoClose private final HttpPool pool = new HttpPool(MINUTE);
  private final List<String> methods = new CopyOnWriteArrayList<>();
  private final AtomicInteger openRoutes = new AtomicInteger();
  private Route route =
      () -> {
        openRoutes.incrementAndGet();
        return new OpenRoute(server.address(), openRoutes::decrementAndGet);
      };

  HttpPoolTest() throws IOException {
    server.play(peer -> serve(peer, Integer.MAX_VALUE));
  }

  @Test
  void readsShareOneConnectionAndOneRoute() throws IOException {
    for (int i = 0; i < 5; i++) {
      assertThat(send("GET")).isEqualTo("ok");
    }

    assertThat(server.connections()).isEqualTo(1);
    assertThat(openRoutes).hasValue(1);
  }

  @Test
  void clearingClosesTheRouteAndTheNextReadConnectsAgain() throws IOException {
    send("GET");
    pool.clear();
    assertThat(openRoutes).hasValue(0);

    send("GET");
    assertThat(server.connections()).isEqualTo(2);
  }

  @Test
  void anIdleRouteIsClosed() throws IOException {
    try (var brief = new HttpPool(Duration.ofMillis(1))) {
      try (HttpPool.Lease lease = brief.lease(route)) {
        lease.http(MINUTE, TransferListener.NONE).send("GET", "/", Map.of(), null);
      }
      await().until(() -> openRoutes.get() == 0);
    }
  }

  @Test
  void aReadThatMeetsAClosingConnectionIsSentAgain() throws IOException {
    server.play(
        peer -> {
          serve(peer, 1);
          receive(peer);
          peer.hangUp();
        });

    send("GET");

    assertThat(send("GET")).isEqualTo("ok");
    assertThat(methods).containsExactly("GET", "GET", "GET");
  }

  @Test
  void aWriteHasANewConnectionAndIsNeverSentAgain() throws IOException {
    send("GET");
    server.play(
        peer -> {
          receive(peer);
          peer.hangUp();
        });

    assertThatThrownBy(() -> send("POST")).hasMessageEndingWith("broke.");
    assertThat(methods).containsExactly("GET", "POST");
  }

  @Test
  void aResponseThatNobodyAskedForIsNotTakenForTheNextOne() throws IOException {
    server.play(
        peer -> {
          receive(peer);
          peer.write(OK + "HTTP/1.1 408 Timeout\r\nContent-Length: 4\r\n\r\nlate");
        });

    send("GET");

    assertThat(send("GET")).isEqualTo("ok");
  }

  @Test
  void clearingMovesAnUnansweredReadToANewConnection() throws Exception {
    server.play(
        peer -> {
          serve(peer, 1);
          receive(peer);
        });
    send("GET");
    Future<String> read = BlockingExecutor.submit("test", () -> send("GET"));
    await().until(() -> methods.size() == 2);

    pool.clear();

    assertThat(read.get()).isEqualTo("ok");
    assertThat(openRoutes).hasValue(0);
  }

  @Test
  void aBodyReportsItsProgressAndSurvivesAClear() throws IOException {
    var half = new CompletableFuture<Void>();
    server.play(
        peer -> {
          receive(peer);
          peer.write("HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\nab");
          half.join();
          peer.write("cd");
        });
    var progress = new CopyOnWriteArrayList<String>();
    TransferListener listener =
        (received, total) -> {
          progress.add(received + "/" + total.orElseThrow());
          if (received == 2) {
            pool.clear();
            half.complete(null);
          }
        };

    assertThat(send("GET", listener)).isEqualTo("abcd");
    assertThat(progress).containsExactly("0/4", "2/4", "4/4");
    assertThat(openRoutes).hasValue(0);
  }

  @Test
  void anInterruptAbandonsATransferAndItsRoute() {
    server.play(
        peer -> {
          receive(peer);
          peer.write("HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\nab");
        });
    var begun = new CompletableFuture<Void>();
    Future<String> read =
        BlockingExecutor.submit("test", () -> send("GET", (_, _) -> begun.complete(null)));
    begun.join();

    read.cancel(true);

    await().until(() -> openRoutes.get() == 0);
  }

  @Test
  void aKeptConnectionIsCheckedAgainstThePlainHttpPolicyEachTime() throws IOException {
    // The server acts as a proxy that answers by itself, so the LAN address is never dialled.
    server.play(
        peer -> {
          receive(peer);
          peer.write("HTTP/1.1 200 OK\r\n\r\n");
          serve(peer, Integer.MAX_VALUE);
        });
    var atHome = new AtomicBoolean(true);
    PlainHttpPolicy.NetworkCheck check =
        _ -> {
          if (!atHome.get()) {
            throw new ConnectFailureException("This is another network.");
          }
        };
    route =
        new DirectRoute(
            GatewayAddress.parse("http://192.168.7.5:9119"),
            TlsTrust.SYSTEM,
            Map.of(),
            new ProxyResolver(
                Map.of("http_proxy", server.address().hostAndPort()), ProxySelector.of(null)),
            new PlainHttpPolicy(false, check));
    send("GET");
    send("GET");

    atHome.set(false);

    assertThatThrownBy(() -> send("GET")).hasMessage("This is another network.");
    assertThat(methods).containsExactly("CONNECT", "GET", "GET");
  }

  private String send(String method) throws ConnectFailureException {
    return send(method, TransferListener.NONE);
  }

  private String send(String method, TransferListener listener) throws ConnectFailureException {
    try (HttpPool.Lease lease = pool.lease(route)) {
      return lease.http(MINUTE, listener).send(method, "/", Map.of(), null).body();
    }
  }

  private void serve(ScriptedServer.Peer peer, int requests) throws IOException {
    for (int i = 0; i < requests; i++) {
      receive(peer);
      peer.write(OK);
    }
  }

  private void receive(ScriptedServer.Peer peer) throws IOException {
    methods.add(peer.nextRequest().split(" ", 2)[0]);
  }
}
