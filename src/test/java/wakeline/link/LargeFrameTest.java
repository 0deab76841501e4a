package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.link.FakeDialer.FakeSocket;
import wakeline.net.ws.Dialer;

/** A large frame finishes at any speed, in either direction. */
class LargeFrameTest extends FakeTimeLink {
  private static final String MEBIBYTE = "x".repeat(1 << 20);

  /** A part takes 256 ms at 128 kbit/s, and 2 s at 16 kbit/s. */
  @ParameterizedTest
  @CsvSource({"256, 0", "256, 600", "2000, 600"})
  void aSlowUplinkKeepsItsSocketAndAShortQueue(int millisPerPart, int roundTrip) {
    network.roundTrip = () -> Duration.ofMillis(roundTrip);
    FakeSocket socket = connect();
    at(2_000);
    socket.timePerPart = Duration.ofMillis(millisPerPart);
    List<CallResult<JsonNode>> results = new ArrayList<>();

    client.call("prompt.submit", TextNode.valueOf(MEBIBYTE), results::add);

    // Hermes closes a socket whose pong waits for 20 s.
    every(
        100,
        5_000 + 257L * millisPerPart,
        () ->
            assertThat(socket.uplinkFreeAt.minus(loop.elapsed()))
                .isLessThan(Duration.ofSeconds(10)));
    assertThat(socket.sent).filteredOn(frame -> frame.contains(MEBIBYTE)).hasSize(1);
    assertThat(results).isEmpty();
    assertThat(network.sockets).hasSize(1);
  }

  @Test
  void aFastLinkIsNotHeldToAFewPartsPerRoundTrip() {
    network.roundTrip = () -> Duration.ofMillis(100);
    FakeSocket socket = connect();
    at(1_000);

    client.send(MEBIBYTE);

    at(2_000);
    assertThat(socket.sent).contains(MEBIBYTE);
  }

  @Test
  void framesKeepTheirOrderAndNoCharacterIsSplit() {
    network.heartbeat = false;
    FakeSocket socket = connect();
    String faces = "x" + "😀".repeat(20_000);

    client.send(faces);
    assertThat(socket.parts.chars().filter(it -> Character.isSurrogate((char) it)).count())
        .isEven();
    client.send("{}");
    loop.settle();

    assertThat(socket.sent).containsExactly(faces, "{}");
  }

  @Test
  void noAckIsGivenWhileAFrameWouldHaveToWait() {
    FakeSocket socket = connect();
    var earlier = new PingAck(1, loop.wall());
    socket.timePerPart = Duration.ofMillis(10);
    client.send(MEBIBYTE);

    List<Optional<PingAck>> acks = ping();
    at(500);
    assertThat(acks).isEmpty();
    assertThat(client.isFresh(earlier)).isFalse();

    at(3_000);
    assertThat(acks).hasSize(1);
  }

  @Test
  void aSocketThatDiesInMidFrameIsReplacedAndTheRestIsNotSent() {
    FakeSocket first = connect();
    first.cut();
    List<CallResult<JsonNode>> results = new ArrayList<>();

    client.call("prompt.submit", TextNode.valueOf(MEBIBYTE), results::add);
    at(5_000);

    assertThat(results).singleElement().isInstanceOf(CallResult.MayHaveArrived.class);
    assertThat(socket(2).parts).isEmpty();
    assertThat(socket(2).sent).allMatch(frame -> frame.contains("gateway.ping"));
  }

  @Test
  void aReplyThatTakesTenMinutesToArriveIsAwaited() {
    FakeSocket socket = connect();
    List<CallResult<JsonNode>> results = call();

    every(250, 600_000, socket.listener::onBytes);
    socket.reply(1);
    loop.settle();

    assertThat(results).singleElement().isInstanceOf(CallResult.Ok.class);
  }

  @Test
  void theGatewaysOwnPingsDoNotKeepACallWaiting() {
    FakeSocket socket = connect();
    List<CallResult<JsonNode>> results = call();

    every(20_000, 120_000, () -> socket.listener.onPong(Dialer.NO_PING));

    assertThat(results).singleElement().isInstanceOf(CallResult.MayHaveArrived.class);
  }
}
