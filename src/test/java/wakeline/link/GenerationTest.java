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

/** Calls and proofs belong to one socket, and end exactly once. */
class GenerationTest extends FakeTimeLink {
  private static final Trouble BROKE = Trouble.network("It broke.");

  @Test
  void whateverAnOldGenerationSaysChangesNothingAndIsCounted() {
    FakeSocket old = connect();
    List<Outcome<JsonNode>> lost = call();
    old.listener.closed(BROKE);
    at(1_000);
    socket(2).cut();
    List<Outcome<JsonNode>> pending = call();
    List<Optional<Proof>> proofs = prove();
    LinkStatus before = status();
    List<String> timeline = timeline();

    old.reply(1);
    old.reply(2);
    old.push();
    old.listener.pong(2);
    old.listener.heard();
    old.listener.closed(new Trouble(Trouble.Kind.SIGN_IN, "Wrong token."));
    old.greet();
    loop.settle();

    assertThat(client.staleDrops()).isEqualTo(8);
    assertThat(lost).containsExactly(new Outcome.MayHaveArrived<>(BROKE));
    assertThat(pending).isEmpty();
    assertThat(proofs).isEmpty();
    assertThat(heard).containsExactly("up", "down", "up");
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

    assertThat(status().trouble()).isEqualTo(Trouble.NO_ANSWER);
    assertThat(heard).isEmpty();
  }

  @Test
  void repliesFindTheirCallsInAnyOrderAndOnlyOnce() {
    FakeSocket socket = connect();
    List<Outcome<JsonNode>> first = call();
    List<Outcome<JsonNode>> second = call();

    socket.reply(2);
    socket.reply(2);
    socket.reply(99);
    socket.listener.frame("{\"id\":1,\"error\":{\"code\":4001,\"message\":\"gone\"}}");
    loop.settle();

    assertThat(first).containsExactly(new Outcome.Rejected<>(4001, "gone"));
    assertThat(second).containsExactly(new Outcome.Ok<>(TextNode.valueOf("done")));
  }

  @Test
  void aCallWithNoSocketIsNeverSentAndNotKeptForTheNextOne() {
    network.heartbeat = false;
    List<Outcome<JsonNode>> outcomes = call();
    List<Optional<Proof>> proofs = prove();
    assertThat(outcomes).as("a callback inside the call").isEmpty();

    FakeSocket socket = connect();

    assertThat(outcomes).containsExactly(new Outcome.NeverSent<>());
    assertThat(proofs).containsExactly(Optional.empty());
    assertThat(socket.sent).isEmpty();
  }

  @Test
  void aCallThatTheSocketRefusesIsNeverSent() {
    connect().full = true;

    List<Outcome<JsonNode>> outcomes = call();
    loop.settle();

    assertThat(outcomes).containsExactly(new Outcome.NeverSent<>());
  }

  @Test
  void anUnansweredCallMayHaveArrivedAfterTwoMinutes() {
    connect();
    List<Outcome<JsonNode>> outcomes = call();

    at(119_999);
    assertThat(outcomes).isEmpty();
    at(120_000);

    assertThat(outcomes).singleElement().isInstanceOf(Outcome.MayHaveArrived.class);
    assertThat(state()).isEqualTo(CONNECTED);
  }

  @Test
  void stoppingEndsWhatIsPending() {
    connect().cut();
    List<Outcome<JsonNode>> outcomes = call();
    List<Optional<Proof>> proofs = prove();

    client.stop();

    assertThat(outcomes).singleElement().isInstanceOf(Outcome.MayHaveArrived.class);
    assertThat(proofs).containsExactly(Optional.empty());
  }

  @Test
  void aProofNeedsThePongOfALaterPing() {
    FakeSocket socket = connect();
    socket.cut();
    hint(Hint.Kind.FOCUS);
    List<Optional<Proof>> proofs = prove();

    socket.listener.pong(2);
    socket.push();
    loop.settle();
    assertThat(proofs).isEmpty();
    socket.listener.pong(3);
    loop.settle();

    assertThat(proofs).containsExactly(Optional.of(new Proof(1, loop.wall())));
  }

  @Test
  void aProofLastsASecondByTheWallClockAndOneSocket() {
    connect();
    var proof = new Proof(1, loop.wall());

    loop.jumpWall(Duration.ofSeconds(1));
    assertThat(client.stillHolds(proof)).isTrue();
    assertThat(client.stillHolds(new Proof(2, loop.wall()))).isFalse();
    loop.jumpWall(Duration.ofMillis(1));
    assertThat(client.stillHolds(proof)).isFalse();
  }

  @Test
  void aPongThatLayInTheBufferThroughASleepProvesNothing() {
    connect();
    List<Optional<Proof>> proofs = prove();

    loop.jumpWall(Duration.ofMinutes(2));
    loop.settle();

    assertThat(proofs).containsExactly(Optional.empty());
  }

  @Test
  void whoeverHearsConnectedCanCallAtOnce() {
    List<Boolean> sent = new ArrayList<>();
    client.status().subscribe(status -> sent.add(client.send("{}") == (status.generation() > 0)));

    connect().listener.closed(BROKE);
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
    List<Outcome<JsonNode>> bystander = call();

    assertThatThrownBy(() -> at(1_000)).hasMessage("a caller's bug");

    assertThat(bystander).hasSize(1);
    assertThat(heard).containsExactly("up", "down", "up");
    assertThat(client.send("{}")).isTrue();
  }
}
