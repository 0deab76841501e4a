package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.SessionToken;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.loop.Cancellable;
import wakeline.loop.CapturedLog;
import wakeline.loop.FakeLoop;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailure;
import wakeline.net.GatewayAddress;
import wakeline.net.route.Route;
import wakeline.net.ws.Dialer;
import wakeline.net.ws.WebSocketDialer;

/**
 * A client on real sockets and fake time, so that no deadline passes because the machine is slow.
 * Closing it checks that the token was never shown or logged.
 */
public final class LiveLink implements AutoCloseable {
  public final FakeLoop time = new FakeLoop();
  public final JsonRpcGatewayClient client;
  private final Inbox inbox = new Inbox(time);
  private final CapturedLog log = CapturedLog.ofEverything();
  private final String token;

  public LiveLink(GatewayAddress address, String token) {
    this(Route.to(address), token);
  }

  public LiveLink(Route route, String token) {
    this(new WebSocketDialer(new HermesEndpoint(route, new SessionToken(token))), token);
  }

  public LiveLink(Dialer dialer, String token) {
    this.token = token;
    client =
        new JsonRpcGatewayClient(
            inbox, dialer, new HermesProtocol(), LinkTiming.DEFAULT, () -> 0.5);
    client.start();
  }

  public static ConditionFactory polling() {
    return Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(2))
        .atMost(Duration.ofSeconds(30));
  }

  public void await(BooleanSupplier condition) {
    polling()
        .until(
            () -> {
              inbox.deliver();
              return condition.getAsBoolean();
            });
  }

  /** Waits until the sockets' threads have reported so many times in all. */
  public void awaitReports(int count) {
    await(() -> inbox.delivered >= count);
  }

  public LinkStatus status() {
    return client.status().get();
  }

  public ConnectFailure awaitFailure() {
    await(() -> status().failure() != null);
    return status().failure();
  }

  public List<String> timeline() {
    return client.timeline().get().reversed().stream().map(LinkEvent::text).toList();
  }

  List<String> log() {
    return log.lines();
  }

  public void assertWorks() {
    await(() -> status().state() == LinkStatus.State.CONNECTED);
    var result = new CompletableFuture<CallResult<JsonNode>>();
    client.call("session.list", JsonNodeFactory.instance.objectNode(), result::complete);
    await(result::isDone);
    assertThat(result.join()).isInstanceOf(CallResult.Ok.class);
  }

  /** The retry comes by itself, with no help from the user. */
  public void assertWorksAfterRetry() {
    assertThat(status().state()).isEqualTo(LinkStatus.State.RECONNECTING);
    time.advance(status().reconnecting().delay());
    assertWorks();
  }

  @Override
  public void close() {
    client.stop();
    log.close();
    assertThat(timeline()).noneMatch(line -> line.contains(token));
    assertThat(log()).noneMatch(line -> line.contains(token));
  }

  /** Takes posts from any thread, and runs them on the test's. */
  private static final class Inbox implements Loop {
    private final Queue<Runnable> posted = new ConcurrentLinkedQueue<>();
    private final FakeLoop time;
    private int delivered;

    Inbox(FakeLoop time) {
      this.time = time;
    }

    void deliver() {
      for (Runnable task = posted.poll(); task != null; task = posted.poll()) {
        delivered++;
        task.run();
      }
    }

    @Override
    public void execute(Runnable task) {
      posted.add(task);
    }

    @Override
    public Cancellable schedule(Duration delay, Runnable task) {
      return time.schedule(delay, task);
    }

    @Override
    public void assertOnLoop() {
      time.assertOnLoop();
    }

    @Override
    public Duration elapsed() {
      return time.elapsed();
    }

    @Override
    public Instant wall() {
      return time.wall();
    }
  }
}
