package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.FakeDialer.FakeSocket;
import wakeline.loop.CapturedLog;
import wakeline.loop.FakeLoop;

/** The fixture of the fake-time tests. Times are milliseconds from the first dial. */
abstract class FakeTimeLink {
  static final String SILENT_DROP = "[lifecycle] websocket silent drop detected; forcing reconnect";

  final FakeLoop loop = new FakeLoop();
  final FakeDialer network = new FakeDialer(loop);
  final CapturedLog log = CapturedLog.of(JsonRpcGatewayClient.class);
  final List<String> notifications = new ArrayList<>();
  final List<LinkStatus.State> shown = new ArrayList<>();
  double jitter = 0.5;
  final JsonRpcGatewayClient client =
      new JsonRpcGatewayClient(
          loop, network, new HermesProtocol(), LinkTiming.DEFAULT, () -> jitter);

  @BeforeEach
  void listen() {
    client.status().subscribe(status -> shown.add(status.state()));
    client.addListener(
        new JsonRpcGatewayClient.Listener() {
          @Override
          public void onConnected(JsonNode greeting) {
            notifications.add("up");
          }

          @Override
          public void onPush(JsonNode frame) {
            notifications.add("pushed");
          }

          @Override
          public void onDisconnected() {
            notifications.add("down");
          }
        });
  }

  /** Every test ends in some state of its own, so each also tests stopping from there. */
  @AfterEach
  void stoppingLeavesNoSocketAndNoTimer() {
    log.close();
    network.swallowDials();
    client.stop();
    // Answers that are still on their way are the network's tasks, not the client's.
    if (network.roundTrip.get().isPositive()) {
      loop.advance(Duration.ofSeconds(2));
    }
    loop.settle();
    assertThat(loop.pendingTasks()).isZero();
    assertThat(network.sockets).allMatch(socket -> socket.aborts == 1);
  }

  FakeSocket connect() {
    client.start();
    loop.settle();
    return socket(1);
  }

  FakeSocket socket(int generation) {
    return network.sockets.get(generation - 1);
  }

  void at(long millis) {
    Duration ahead = Duration.ofMillis(millis).minus(loop.elapsed());
    assertThat(ahead).isGreaterThanOrEqualTo(Duration.ZERO);
    loop.advance(ahead);
  }

  /** Does something at each step after now, up to and including the end. */
  void every(long step, long until, Runnable action) {
    for (long time = loop.elapsed().toMillis() + step; time <= until; time += step) {
      at(time);
      action.run();
      loop.settle();
    }
  }

  void trigger(ProbeTrigger.Kind kind) {
    client.trigger(new ProbeTrigger(kind, "A hint."));
    loop.settle();
  }

  List<CallResult<JsonNode>> call() {
    List<CallResult<JsonNode>> results = new ArrayList<>();
    client.call("session.list", JsonNodeFactory.instance.objectNode(), results::add);
    return results;
  }

  List<Optional<PingAck>> ping() {
    List<Optional<PingAck>> acks = new ArrayList<>();
    client.ping(acks::add);
    return acks;
  }

  LinkStatus status() {
    return client.status().get();
  }

  LinkStatus.State state() {
    return status().state();
  }

  List<String> timeline() {
    return client.timeline().get().reversed().stream().map(LinkEvent::text).toList();
  }
}
