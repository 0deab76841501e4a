package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.link.LinkStatus.State.CONNECTED;
import static wakeline.link.LinkStatus.State.DOUBTFUL;
import static wakeline.link.LinkStatus.State.RECONNECTING;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.io.Json;
import wakeline.link.FakeDialer.FakeSocket;
import wakeline.net.ConnectFailure;

/** A dead socket is replaced in a moment, and a slow one never is. */
class HedgeTest extends FakeTimeLink {

  @Test
  void aCandidateTakesOverFromASilentSocket() {
    FakeSocket first = connect();
    first.cut();
    ping();

    at(299);
    assertThat(network.sockets).hasSize(1);
    at(399);
    assertThat(socket(2).dialledAt).isEqualTo(300);
    assertThat(first.pingTimes).endsWith(300L);
    assertThat(first.aborts).isZero();
    assertThat(notifications).containsExactly("up");
    at(400);

    assertThat(first.aborts).isOne();
    assertThat(status().generation()).isEqualTo(2);
    assertThat(notifications).containsExactly("up", "down", "up");
    assertThat(shown).containsOnly(CONNECTED);
    assertThat(log.lines()).containsExactly(SILENT_DROP);
  }

  @Test
  void theWaitsGrowWithTheRoundTrip() {
    network.roundTrip = () -> Duration.ofMillis(400);
    FakeSocket first = connect();
    at(1_000);
    first.cut();
    ping();

    // The doubt takes one and a half round trips, the greeting one, and the last word a half.
    at(2_199);
    assertThat(socket(2).dialledAt).isEqualTo(1_600);
    assertThat(first.aborts).isZero();
    at(2_200);
    assertThat(status().generation()).isEqualTo(2);
  }

  @Test
  void aSocketWithAnUnansweredPromptGetsLongerToSpeak() {
    FakeSocket first = callOnACutSocket("prompt.submit");

    at(3_599);
    assertThat(first.aborts).isZero();
    at(3_700);
    assertThat(first.aborts).isOne();
  }

  @Test
  void anUnansweredPollDoesNotHoldUpTheNextSocket() {
    FakeSocket first = callOnACutSocket("session.list");

    at(3_000);
    assertThat(first.aborts).isOne();
  }

  @Test
  void aDistantServerThatFreezesKeepsItsSocket() {
    network.roundTrip = () -> Duration.ofMillis(400);
    FakeSocket first = connect();
    at(1_000);
    network.freeze(Duration.ofSeconds(8));
    ping();

    at(20_000);

    assertThat(network.sockets).hasSize(2);
    assertThat(first.aborts).isZero();
  }

  @Test
  void theFirstSocketIsKeptIfItSpeaksInTime() {
    FakeSocket first = connect();
    first.cut();
    ping();
    at(399);
    socket(2).push();

    first.pongLastPing();
    at(10_000);

    assertThat(socket(2).aborts).isOne();
    assertThat(status().generation()).isOne();
    assertThat(notifications).containsExactly("up");
    assertThat(log.lines()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aCandidatesFailureChangesNothing(ConnectFailure.Kind kind) {
    FakeSocket first = connect();
    first.cut();
    network.failDials(new ConnectFailure(kind, "Trouble."));
    List<CallResult<JsonNode>> results = call();
    at(20_000);
    assertThat(state()).isEqualTo(DOUBTFUL);

    first.reply(1);
    loop.settle();

    assertThat(state()).isEqualTo(CONNECTED);
    assertThat(results).singleElement().isInstanceOf(CallResult.Ok.class);
    assertThat(notifications).containsExactly("up");
  }

  @Test
  void aCandidateOnItsWayReplacesASocketThatCloses() {
    FakeSocket first = connect();
    first.cut();
    network.swallowDials();
    ping();
    at(300);

    first.listener.onClose(FakeDialer.REFUSED);
    socket(2).greet();
    loop.settle();

    assertThat(status().generation()).isEqualTo(2);
    assertThat(network.sockets).hasSize(2);
  }

  @Test
  void doubtShowsOnlyOnceItHasLastedASecond() {
    connect().cut();
    network.swallowDials();
    ping();

    at(1_299);
    assertThat(shown).containsOnly(CONNECTED);
    at(1_300);

    assertThat(state()).isEqualTo(DOUBTFUL);
  }

  @Test
  void aServerFrozenForTwentyFiveSecondsKeepsItsSocketWithOneNotice() {
    FakeSocket first = connect();
    client.setTurnRunning(true);
    network.freeze(Duration.ofSeconds(25));

    at(25_000);
    every(50, 60_000, first::push);

    assertThat(first.aborts).isZero();
    assertThat(shown).endsWith(CONNECTED).containsOnlyOnce(DOUBTFUL).doesNotContain(RECONNECTING);
    assertThat(notifications).doesNotContain("down");
    assertThat(log.lines()).isEmpty();
  }

  @Test
  void aFreezeOnTheVeryFirstPingDoesNotBluntTheNextHedge() {
    network.swallowDials();
    FakeSocket first = connect();
    first.greet();
    network.freeze(Duration.ofSeconds(25));
    at(25_000);
    first.cut();
    network.acceptDials();

    ping();
    at(29_000);

    assertThat(first.aborts).isOne();
  }

  @Test
  void aCallThatTakesTwentySevenSecondsIsNoReasonToHedge() {
    FakeSocket first = connect();
    List<CallResult<JsonNode>> results = call();

    at(27_000);
    first.reply(1);
    loop.settle();

    assertThat(results).singleElement().isInstanceOf(CallResult.Ok.class);
    assertThat(network.sockets).hasSize(1);
  }

  @Test
  void aSlowAndJitteryLinkIsLeftAloneForFiveMinutes() {
    var random = new Random(1);
    network.roundTrip = () -> Duration.ofMillis(400 + random.nextInt(800));
    connect();
    client.setTurnRunning(true);

    every(3_000, 300_000, this::ping);

    // One spare dial may happen before the jitter is known.
    assertThat(network.sockets).hasSizeLessThanOrEqualTo(2);
    assertThat(socket(1).aborts).isZero();
    assertThat(shown).containsOnly(CONNECTED);
  }

  @Test
  void aPingUnansweredForTenSecondsWhileFramesFlowIsOneWayLoss() {
    FakeSocket first = connect();
    first.cut();
    ping();

    every(50, 9_950, first::push);
    assertThat(network.sockets).hasSize(1);
    every(50, 10_100, first::push);

    assertThat(socket(2).dialledAt).isEqualTo(10_000);
    assertThat(status().generation()).isEqualTo(2);
  }

  @Test
  void afterOneWayLossOnlyAPongSavesTheSocket() {
    FakeSocket first = connect();
    first.cut();
    network.swallowDials();
    ping();
    every(50, 10_000, first::push);

    every(6_000, 22_000, first::push);
    assertThat(state()).isEqualTo(DOUBTFUL);

    first.pongLastPing();
    loop.settle();
    assertThat(state()).isEqualTo(CONNECTED);
  }

  @Test
  void aLargeFrameComingInIsNeitherSilenceNorOneWayLoss() {
    FakeSocket first = connect();
    first.cut();
    ping();

    every(250, 120_000, first.listener::onBytes);
    first.push();
    first.pongLastPing();
    loop.settle();

    assertThat(network.sockets).hasSize(1);
  }

  @Test
  void aPingBehindAWriteGetsTimeForASlowUplink() {
    FakeSocket first = connect();
    // The pong of a ping from before the write says nothing about how far the write has got.
    ping();
    first.cut();
    client.send("é".repeat(4_000));
    ping();

    at(2_299);
    assertThat(network.sockets).hasSize(1);
    at(2_300);
    assertThat(network.sockets).hasSize(2);
  }

  @Test
  void aLargeWriteThatHasArrivedBuysNoMoreTime() {
    FakeSocket first = connect();
    client.send("x".repeat(1 << 20));
    ping();
    at(100);
    first.cut();

    ping();
    at(400);

    assertThat(network.sockets).hasSize(2);
  }

  private FakeSocket callOnACutSocket(String method) {
    network.roundTrip = () -> Duration.ofMillis(400);
    FakeSocket first = connect();
    at(1_000);
    ping();
    at(1_400);
    first.cut();
    client.call(method, Json.object(), _ -> {});
    ping();
    return first;
  }
}
