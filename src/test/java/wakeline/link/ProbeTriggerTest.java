package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.link.LinkStatus.State.CONNECTED;

import java.net.InetAddress;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.link.FakeDialer.FakeSocket;

/** Wakes, network changes and the other reasons to distrust the link. */
class ProbeTriggerTest extends FakeTimeLink {
  private static final Duration NIGHT = Duration.ofHours(8);

  @ParameterizedTest
  @EnumSource
  void everyTriggerProbesAtOnceAndALiveSocketStays(ProbeTrigger.Kind kind) {
    FakeSocket socket = connect();
    at(5_000);

    trigger(kind);
    at(10_000);

    assertThat(socket.pingTimes).containsExactly(0L, 5_000L);
    assertThat(timeline()).endsWith("A hint.", "Checking the connection.");
    assertThat(network.sockets).hasSize(1);
  }

  @Test
  void aWakeANetworkChangeAndALostSocketMakeOtherConnectionsStale() {
    client.addStaleNetworkListener(() -> notifications.add("stale"));
    FakeSocket socket = connect();
    trigger(ProbeTrigger.Kind.FOCUS);
    trigger(ProbeTrigger.Kind.WAKE);
    trigger(ProbeTrigger.Kind.NETWORK);
    socket.listener.onClose(FakeDialer.REFUSED);
    loop.settle();

    assertThat(notifications).containsExactly("up", "stale", "stale", "stale", "down");
  }

  @Test
  void aBurstMergesIntoOneProbeAndOneDial() {
    FakeSocket socket = connect();
    socket.cut();
    network.swallowDials();

    every(10, 90, () -> trigger(ProbeTrigger.Kind.NETWORK));
    assertThat(socket.pingTimes).containsExactly(0L, 10L);
    every(10, 1_000, () -> trigger(ProbeTrigger.Kind.NETWORK));

    assertThat(network.dialTimes()).containsExactly(0L, 310L);
  }

  @Test
  void aVanishedAddressMeansADialWithNoProbe() {
    FakeSocket socket = connect();
    at(5_000);

    lose(InetAddress.ofLiteral("192.0.2.99"));
    assertThat(socket.aborts).isZero();
    at(6_000);
    lose(FakeDialer.LOCAL);

    assertThat(socket.pingTimes).containsExactly(0L, 5_000L);
    assertThat(socket.aborts).isOne();
    assertThat(socket(2).dialledAt).isEqualTo(6_000);
    assertThat(status().generation()).isEqualTo(2);
    assertThat(log.lines()).containsExactly("[lifecycle] local address gone; forcing reconnect");
  }

  @Test
  void aVanishedAddressTakesAReadyCandidateWithIt() {
    connect().cut();
    ping();
    at(350);

    lose(FakeDialer.LOCAL);

    assertThat(status().generation()).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"WAKE", "NETWORK"})
  void aMoveCutsTheBackoffShortAndRetriesQuicklyForEightSeconds(ProbeTrigger.Kind kind) {
    network.failDials(FakeDialer.REFUSED);
    connect();
    at(100_000);
    int before = network.sockets.size();

    trigger(kind);
    at(115_000);

    assertThat(network.dialTimes().subList(before, network.sockets.size()))
        .startsWith(100_000L, 100_500L, 101_000L)
        .endsWith(107_500L, 108_000L, 109_000L, 111_000L, 115_000L);
  }

  @ParameterizedTest
  @EnumSource(names = {"POWER", "FOCUS"})
  void otherTriggersNeitherHastenNorForbidADial(ProbeTrigger.Kind kind) {
    network.failDials(FakeDialer.REFUSED);
    connect();

    every(100, 7_000, () -> trigger(kind));

    assertThat(network.dialTimes()).containsExactly(0L, 1_000L, 3_000L, 7_000L);
  }

  @Test
  void aDialFromBeforeAMoveIsReplacedButAFlappingNetworkStarvesNone() {
    network.swallowDials();
    connect();

    every(500, 10_500, () -> trigger(ProbeTrigger.Kind.NETWORK));

    assertThat(network.dialTimes()).containsExactly(0L, 1_000L);
    assertThat(socket(2).aborts).isZero();
  }

  @Test
  void afterASleepThatStopsTheClockADeadSocketIsReplacedInUnderASecond() {
    connect().cut();
    loop.jumpWall(NIGHT);

    trigger(ProbeTrigger.Kind.WAKE);
    at(400);

    assertThat(status().generation()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"true, 1", "false, 2"})
  void aSleepThatMovesTheClockEndsOnlyASocketThatIsDead(boolean alive, int generation) {
    connect().answersPings = alive;

    loop.jumpBoth(NIGHT);
    loop.advance(Duration.ofMillis(400));

    assertThat(status().generation()).isEqualTo(generation);
    assertThat(shown).containsOnly(CONNECTED);
  }

  @Test
  void aStoppedLinkIgnoresTriggers() {
    connect();
    client.stop();

    trigger(ProbeTrigger.Kind.USER);

    assertThat(network.sockets).hasSize(1);
  }

  private void lose(InetAddress address) {
    client.trigger(
        new ProbeTrigger(ProbeTrigger.Kind.NETWORK, "An address is gone.", Set.of(address)));
    loop.settle();
  }
}
