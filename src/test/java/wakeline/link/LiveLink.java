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
import wakeline.hermes.HermesEntrance;
import wakeline.hermes.HermesProtocol;
import wakeline.hermes.SessionToken;
import wakeline.loop.Cancellable;
import wakeline.loop.CapturedLog;
import wakeline.loop.FakeLoop;
import wakeline.loop.Loop;

/**
 * A client on real sockets and fake time, so that no deadline passes because the machine is slow.
 * Closing it checks that the token was never shown or logged.
 */
final class LiveLink implements AutoCloseable {
  final FakeLoop time = new FakeLoop();
  final JsonRpcGatewayClient client;
  private final Inbox inbox = new Inbox(time);
  private final CapturedLog log = CapturedLog.ofEverything();
  private final String token;

  LiveLink(GatewayAddress address, String token) {
    this(Route.to(address), token);
  }

  LiveLink(Route route, String token) {
    this(new WebSocketDialer(new HermesEntrance(route, new SessionToken(token))), token);
  }

  LiveLink(Dialer dialer, String token) {
    this.token = token;
    client =
        new JsonRpcGatewayClient(
            inbox, dialer, new HermesProtocol(), LinkTiming.DEFAULT, () -> 0.5);
    client.start();
  }

  static ConditionFactory patiently() {
    return Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(2))
        .atMost(Duration.ofSeconds(30));
  }

  void await(BooleanSupplier condition) {
    patiently()
        .until(
            () -> {
              inbox.deliver();
              return condition.getAsBoolean();
            });
  }

  /** Waits until the sockets' threads have reported so many times in all. */
  void awaitReports(int count) {
    await(() -> inbox.delivered >= count);
  }

  LinkStatus status() {
    return client.status().get();
  }

  Trouble awaitTrouble() {
    await(() -> status().trouble() != null);
    return status().trouble();
  }

  List<String> timeline() {
    return client.timeline().get().reversed().stream().map(LinkEvent::text).toList();
  }

  List<String> log() {
    return log.lines();
  }

  void assertWorks() {
    await(() -> status().state() == LinkStatus.State.CONNECTED);
    var outcome = new CompletableFuture<Outcome<JsonNode>>();
    client.call("session.list", JsonNodeFactory.instance.objectNode(), outcome::complete);
    await(outcome::isDone);
    assertThat(outcome.join()).isInstanceOf(Outcome.Ok.class);
  }

  /** The retry comes by itself, with no help from the user. */
  void assertWorksAfterRetry() {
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
    public Duration elapsed() {
      return time.elapsed();
    }

    @Override
    public Instant wall() {
      return time.wall();
    }
  }
}
