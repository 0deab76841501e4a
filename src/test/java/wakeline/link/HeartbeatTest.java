package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.link.LinkStatus.State.CONNECTED;
import static wakeline.link.LinkStatus.State.CONNECTING;
import static wakeline.link.LinkStatus.State.RECONNECTING;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import wakeline.link.FakeDialer.FakeSocket;
import wakeline.net.ConnectFailure;

/** When the link is up, when it is pinged, and when it is dead. */
class HeartbeatTest extends FakeTimeLink {

  @Test
  void theLinkIsUpAtReadyAndNotAtSocketOpen() {
    network.swallowDials();
    FakeSocket socket = connect();
    socket.listener.onOpen(FakeDialer.LOCAL);
    socket.push();
    loop.settle();
    assertThat(state()).isEqualTo(CONNECTING);
    assertThat(notifications).isEmpty();

    socket.greet();
    loop.settle();

    assertThat(state()).isEqualTo(CONNECTED);
    assertThat(notifications).containsExactly("up");
  }

  @Test
  void oneDeadlineOfTenSecondsCoversTheWholeDial() {
    network.swallowDials();
    FakeSocket socket = connect();
    at(9_000);
    socket.listener.onOpen(FakeDialer.LOCAL);

    at(9_999);
    assertThat(socket.aborts).isZero();
    at(10_000);

    assertThat(socket.aborts).isOne();
    assertThat(status().failure()).isEqualTo(ConnectFailure.NEVER_READY);
  }

  @Test
  void pingsEveryFifteenSeconds() {
    FakeSocket socket = connect();

    at(14_999);
    assertThat(socket.pingTimes).containsExactly(0L);
    at(30_000);

    assertThat(socket.pingTimes).containsExactly(0L, 15_000L, 30_000L);
    assertThat(socket.sent).hasSize(3).allMatch(frame -> frame.contains("\"gateway.ping\""));
  }

  @Test
  void aGatewayWithoutTheCapabilityGetsOnlyWebSocketPings() {
    network.heartbeat = false;
    FakeSocket socket = connect();

    ping();
    at(30_000);

    assertThat(socket.pingTimes).containsExactly(0L, 0L, 15_000L, 30_000L);
    assertThat(socket.sent).isEmpty();
  }

  @Test
  void fortyFiveSecondsOfSilenceEndTheSocket() {
    FakeSocket socket = connect();
    socket.cut();
    network.swallowDials();

    at(44_999);
    assertThat(socket.aborts).isZero();
    assertThat(log.lines()).isEmpty();
    at(45_000);

    assertThat(socket.aborts).isOne();
    assertThat(state()).isEqualTo(RECONNECTING);
    assertThat(log.lines()).startsWith(SILENT_DROP);
  }

  @Test
  void anyInboundDataRestartsTheFortyFiveSeconds() {
    FakeSocket socket = connect();
    socket.cut();
    network.swallowDials();
    at(44_000);
    socket.listener.onBytes();

    at(88_999);
    assertThat(socket.aborts).isZero();
    at(89_000);

    assertThat(socket.aborts).isOne();
  }

  @Test
  void ourOwnWritesAreNoSignOfLife() {
    FakeSocket socket = connect();
    socket.cut();
    network.swallowDials();

    every(200, 45_000, () -> client.send("{}"));

    assertThat(socket(2).dialledAt).isEqualTo(15_300);
    assertThat(socket.aborts).isOne();
  }

  @Test
  void aHealthyLinkLogsNothing() {
    network.roundTrip = () -> Duration.ofMillis(40);
    connect();

    every(600_000, 86_400_000, () -> trigger(ProbeTrigger.Kind.FOCUS));

    assertThat(log.lines()).isEmpty();
    assertThat(shown).containsOnly(CONNECTED);
    assertThat(status().roundTrip()).isEqualTo(Duration.ofMillis(40));
    assertThat(network.sockets).hasSize(1);
  }

  @Test
  void aSilentTurnIsProbedAfterHalfASecondAndThenLessOften() {
    FakeSocket socket = connect();
    client.setTurnRunning(true);
    every(250, 5_000, socket::push);
    at(5_499);
    assertThat(socket.pingTimes).containsExactly(0L);

    at(9_000);
    assertThat(socket.pingTimes).containsExactly(0L, 5_500L, 6_000L, 6_500L, 7_250L, 8_375L);

    client.setTurnRunning(false);
    at(23_375);
    assertThat(socket.pingTimes).endsWith(8_375L, 23_375L);
  }

  @Test
  void typingProbesAtTheFirstKeyAndThenEveryFiveSeconds() {
    FakeSocket socket = connect();

    every(200, 11_000, client::onTyping);

    assertThat(socket.pingTimes).containsExactly(0L, 200L, 5_200L, 10_200L);
  }

  @Test
  void aCallThatIsSlowIsProbedAndOneThatIsQuickIsNot() {
    FakeSocket socket = connect();
    call();
    socket.reply(1);
    at(1_000);
    call();

    at(1_299);
    assertThat(socket.pingTimes).containsExactly(0L);
    at(1_300);

    assertThat(socket.pingTimes).containsExactly(0L, 1_300L);
  }
}
