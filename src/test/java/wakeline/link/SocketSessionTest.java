package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.link.LinkStatus.State.CONNECTED;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import wakeline.link.FakeDialer.FakeSocket;
import wakeline.net.ConnectFailure;

/** Calls and pings belong to one socket, and end exactly once. */
class SocketSessionTest extends FakeTimeLink {
  private static final ConnectFailure BROKE = ConnectFailure.network("It broke.");

  @Test
  void whateverAnOldGenerationSaysChangesNothingAndIsCounted() {
    FakeSocket old = connect();
    List<CallResult<JsonNode>> lost = call();
    old.listener.onClose(BROKE);
    at(1_000);
    socket(2).cut();
    List<CallResult<JsonNode>> pending = call();
    List<Optional<PingAck>> acks = ping();
    LinkStatus before = status();
    List<String> timeline = timeline();

    old.reply(1);
    old.reply(2);
    old.push();
    old.listener.onPong(2);
    old.listener.onBytes();
    old.listener.onClose(new ConnectFailure(ConnectFailure.Kind.SIGN_IN, "Wrong token."));
    old.greet();
    loop.settle();

    assertThat(client.staleDrops()).isEqualTo(8);
    assertThat(lost).containsExactly(new CallResult.MayHaveArrived<>(BROKE));
    assertThat(pending).isEmpty();
    assertThat(acks).isEmpty();
    assertThat(notifications).containsExactly("up", "down", "up");
    assertThat(status()).isEqualTo(before);
    assertThat(timeline()).isEqualTo(timeline);
  }

  @Test
  void aDialThatSucceedsAfterItsDeadlineIsIgnored() {
    network.swallowDials();
    FakeSocket late = connect();
    at(10_000);

    late.greet();
    loop.settle();

    assertThat(status().failure()).isEqualTo(ConnectFailure.NO_ANSWER);
    assertThat(notifications).isEmpty();
  }

  @Test
  void repliesFindTheirCallsInAnyOrderAndOnlyOnce() {
    FakeSocket socket = connect();
    List<CallResult<JsonNode>> first = call();
    List<CallResult<JsonNode>> second = call();

    socket.reply(2);
    socket.reply(2);
    socket.reply(99);
    socket.listener.onFrame("{\"id\":1,\"error\":{\"code\":4001,\"message\":\"gone\"}}");
    loop.settle();

    assertThat(first).containsExactly(new CallResult.Rejected<>(4001, "gone"));
    assertThat(second).containsExactly(new CallResult.Ok<>(TextNode.valueOf("done")));
  }

  @Test
  void aCallWithNoSocketIsNeverSentAndNotKeptForTheNextOne() {
    network.heartbeat = false;
    List<CallResult<JsonNode>> results = call();
    List<Optional<PingAck>> acks = ping();
    assertThat(results).as("a callback inside the call").isEmpty();

    FakeSocket socket = connect();

    assertThat(results).containsExactly(new CallResult.NeverSent<>());
    assertThat(acks).containsExactly(Optional.empty());
    assertThat(socket.sent).isEmpty();
  }

  @Test
  void aCallThatTheSocketRefusesIsNeverSent() {
    connect().full = true;

    List<CallResult<JsonNode>> results = call();
    loop.settle();

    assertThat(results).containsExactly(new CallResult.NeverSent<>());
  }

  @Test
  void anUnansweredCallMayHaveArrivedAfterTwoMinutes() {
    connect();
    List<CallResult<JsonNode>> results = call();

    at(119_999);
    assertThat(results).isEmpty();
    at(120_000);

    assertThat(results).singleElement().isInstanceOf(CallResult.MayHaveArrived.class);
    assertThat(state()).isEqualTo(CONNECTED);
  }

  @Test
  void stoppingEndsWhatIsPending() {
    connect().cut();
    List<CallResult<JsonNode>> results = call();
    List<Optional<PingAck>> acks = ping();

    client.stop();

    assertThat(results).singleElement().isInstanceOf(CallResult.MayHaveArrived.class);
    assertThat(acks).containsExactly(Optional.empty());
  }

  @Test
  void anAckNeedsThePongOfALaterPing() {
    FakeSocket socket = connect();
    socket.cut();
    trigger(ProbeTrigger.Kind.FOCUS);
    List<Optional<PingAck>> acks = ping();

    socket.listener.onPong(2);
    socket.push();
    loop.settle();
    assertThat(acks).isEmpty();
    socket.listener.onPong(3);
    loop.settle();

    assertThat(acks).containsExactly(Optional.of(new PingAck(1, loop.wall())));
  }

  @Test
  void aReplyThatHasJustArrivedStandsInOnceForAPingThatWasLost() {
    FakeSocket socket = replyAfter(Duration.ofMillis(400));

    List<Optional<PingAck>> first = ping();
    List<Optional<PingAck>> second = ping();
    loop.settle();

    assertThat(first).containsExactly(Optional.of(new PingAck(2, loop.wall())));
    assertThat(second).isEmpty();
    assertThat(socket.pingTimes).hasSize(2);
  }

  @Test
  void anOlderReplyProvesNothing() {
    replyAfter(Duration.ofMillis(400));
    loop.advance(Duration.ofMillis(101));

    List<Optional<PingAck>> acks = ping();
    loop.settle();

    assertThat(acks).isEmpty();
  }

  @Test
  void aReplyThatLayInTheBufferThroughASleepProvesNothing() {
    replyAfter(Duration.ofMinutes(2));

    List<Optional<PingAck>> acks = ping();
    loop.settle();

    assertThat(acks).isEmpty();
  }

  private FakeSocket replyAfter(Duration wallTime) {
    network.roundTrip = () -> Duration.ofMillis(400);
    FakeSocket dead = connect();
    at(1_000);
    dead.cut();
    ping();
    at(3_000);
    FakeSocket socket = socket(2);
    call();
    loop.jumpWall(wallTime);
    socket.reply(1);
    loop.settle();
    return socket;
  }

  @Test
  void anAckLastsASecondByTheWallClockAndOneSocket() {
    connect();
    var ack = new PingAck(1, loop.wall());

    loop.jumpWall(Duration.ofSeconds(1));
    assertThat(client.isFresh(ack)).isTrue();
    assertThat(client.isFresh(new PingAck(2, loop.wall()))).isFalse();
    loop.jumpWall(Duration.ofMillis(1));
    assertThat(client.isFresh(ack)).isFalse();
  }

  @Test
  void aPongThatLayInTheBufferThroughASleepProvesNothing() {
    connect();
    List<Optional<PingAck>> acks = ping();

    loop.jumpWall(Duration.ofMinutes(2));
    loop.settle();

    assertThat(acks).containsExactly(Optional.empty());
  }

  @Test
  void whoeverHearsConnectedCanCallAtOnce() {
    List<Boolean> sent = new ArrayList<>();
    client.status().subscribe(status -> sent.add(client.send("{}") == (status.generation() > 0)));

    connect().listener.onClose(BROKE);
    loop.settle();

    assertThat(sent).hasSizeGreaterThan(1).containsOnly(true);
  }

  @Test
  void aCallbackThatThrowsIsReportedAndTheTakeoverStillHappens() {
    connect().cut();
    client.call(
        "session.list",
        TextNode.valueOf(""),
        _ -> {
          throw new IllegalStateException("a caller's bug");
        });
    List<CallResult<JsonNode>> bystander = call();

    assertThatThrownBy(() -> at(1_000)).hasMessage("a caller's bug");

    assertThat(bystander).hasSize(1);
    assertThat(notifications).containsExactly("up", "down", "up");
    assertThat(client.send("{}")).isTrue();
  }
}
