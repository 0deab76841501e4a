package wakeline.simulation.scenario;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.simulation.SimulatedNetwork.Direction;
import wakeline.simulation.gateway.ServeProcess;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.store.StoreResult;

/** An image goes once, with its own message, whatever breaks on the way. */
class AttachmentsTest extends ChatScenario {
  private static final byte[] IMAGE = "\211PNG\r\n".getBytes(ISO_8859_1);

  enum Fault {
    CUT_UP,
    CUT_DOWN,
    RESET,
    APP_DIES,
    GATEWAY_RESTARTS
  }

  static Stream<Arguments> faults() {
    return Stream.of(Dialect.OLD, Dialect.STANDALONE)
        .flatMap(dialect -> Stream.of(Fault.values()).map(fault -> Arguments.of(dialect, fault)));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultAtAnyFrameNeitherDoublesNorMovesAnImage(Dialect dialect, Fault fault) {
    for (int frame = 1; frame <= 40; frame++) {
      beginAfterOneTurn(dialect);
      sendWith("look", attach("a.png", IMAGE), attach("b.png", IMAGE));
      send("plain");
      int wanted = frames.size() + frame;
      world.network.at(_ -> frames.size() >= wanted, () -> inflict(fault));

      settle();

      List<String> prompts = admitted();
      assertThat(prompts).as("frame %d", frame).contains("look", "plain");
      IntStream.range(0, prompts.size())
          .forEach(
              i ->
                  assertThat(world.gateway.imagesTaken.get(i))
                      .map(Attachment::fileNameIn)
                      .isEqualTo(
                          prompts.get(i).equals("look") ? List.of("a.png", "b.png") : List.of()));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWithdrawnMessagesImageIsTakenOffEvenAfterACrash(boolean crash) {
    beginAfterOneTurn(Dialect.OLD);
    at("image.attach", () -> world.network.cut(Direction.DOWN));
    at("image.attach", () -> world.chats.pauseSending(Set.of(chat), "Wait."));
    OutboxMessage message = sendWith("look", attach("a.png", IMAGE));
    until(() -> !staged().isEmpty());
    world.network.goOffline();

    this.<StoreResult<OutboxMessage>>resultOf(
        done -> world.chats.withdraw(chat, message.id(), done));
    if (crash) {
      relaunch();
    }
    openNew();
    assertThat(staged()).hasSize(1);
    comeOnline();
    pass(15);

    assertThat(staged()).isEmpty();
    assertThat(calls("image.detach")).isPositive();
  }

  @Test
  void aSlowUploadOutlastsTheDeadlineWhileItMoves() {
    beginAfterOneTurn(Dialect.OLD);
    Attachment file = attach("big.bin", new byte[1 << 20]);
    world.network.latencyOfNewSockets(Duration.ofSeconds(3));
    sendWith("read", file);

    pass(50);
    assertThat(world.chats.actions().composerState().get().progress())
        .matches("Uploading “big.bin”… \\d\\d%");
    untilIdle();

    assertThat(calls("file.attach")).isOne();
    assertThat(lastRun().prompt).matches("read\n\n@file:\\S+/big.bin");
  }

  @Test
  void anUploadThatNeverMovesIsGivenUpAndKept() {
    beginAfterOneTurn(Dialect.OLD);
    world.network.latencyOfNewSockets(Duration.ofHours(1));
    OutboxMessage message = sendWith("read", attach("a.txt", new byte[1]));

    pass(150);

    assertThat(view().outbox().getFirst().state()).isEqualTo(State.REFUSED);
    assertThat(view().outbox().getFirst().reason()).contains("no progress for 45 s");
    assertThat(view().outbox().getFirst().attachments()).isEqualTo(message.attachments());
  }

  @Test
  void aRefusedFileKeepsItsMessageBackAndCanGoAgain() {
    beginAfterOneTurn(Dialect.STANDALONE);
    world.gateway.refusesFiles = "No space left";
    OutboxMessage message = sendWith("read", attach("a.txt", new byte[1]));
    untilFirstMessageIs(State.REFUSED);
    assertThat(view().outbox().getFirst().reason()).contains("No space left");
    assertThat(ran()).containsExactly("hello");

    world.gateway.refusesFiles = "";
    world.chats.release(chat, message.id(), "read it", _ -> {});
    until(() -> ran().size() == 2);

    assertThat(lastRun().prompt).matches("read it\n\n@file:\\S+/a.txt");
  }

  @Test
  void aCanonicalPromptNamesItsImageAndIsRepeatedWordForWord() {
    beginAfterOneTurn(Dialect.CANONICAL);
    world.network.at(frame -> frame.at("/params/attachments").isArray(), world.network::reset);
    sendWith("look", attach("a.png", IMAGE));

    untilIdle();

    List<JsonNode> submits = paramsOf("prompt.submit");
    assertThat(submits).hasSize(3);
    assertThat(submits.get(2)).isEqualTo(submits.get(1));
    assertThat(submits.get(2).at("/attachments/0/mime").asText()).isEqualTo("image/png");
    assertThat(calls("image.attach_bytes")).isOne();
  }

  @Test
  void whatIsPastALimitIsRefusedByName() {
    begin(Dialect.OLD);
    assertThat(tryAttach("big", Arrays.copyOf(IMAGE, Attachment.MAX_BYTES + 1)))
        .isEqualTo(new StoreResult.Failed<>("“big” is over the limit of 10 MiB."));
    assertThat(tryAttach("nil", new byte[0]))
        .isEqualTo(new StoreResult.Failed<>("“nil” is empty."));
    IntStream.range(0, 10).forEach(i -> attach("a" + i, IMAGE));
    assertThat(tryAttach("more", IMAGE).toString()).contains("at most 10");
  }

  private void inflict(Fault fault) {
    switch (fault) {
      case CUT_UP -> world.network.cut(Direction.UP);
      case CUT_DOWN -> world.network.cut(Direction.DOWN);
      case RESET -> world.network.reset();
      case APP_DIES -> world.killApp();
      case GATEWAY_RESTARTS -> {
        world.gateway.process().crash();
        world.gateway.start();
      }
    }
  }

  /** Plays a user who restarts the app, and sends again whatever it asks about. */
  private void settle() {
    for (int round = 0; round < 4; round++) {
      pass(60);
      if (!world.isUsable()) {
        relaunch();
      }
      view().outbox().stream()
          .filter(it -> it.state().needsUser())
          .forEach(it -> world.chats.release(chat, it.id(), it.text(), _ -> {}));
    }
    untilIdle();
  }

  private List<String> admitted() {
    return world.gateway.runs().stream()
        .filter(run -> run.reruns == 0)
        .map(run -> run.prompt)
        .toList();
  }

  private List<String> staged() {
    return ((ServeProcess) world.gateway.process()).sessions().getFirst().images;
  }

  private StoreResult<Attachment> tryAttach(String name, byte[] content) {
    return resultOf(done -> world.chats.actions().attach(chat, name, content, done));
  }

  private Attachment attach(String name, byte[] content) {
    return ((StoreResult.Ok<Attachment>) tryAttach(name, content)).value();
  }

  private OutboxMessage sendWith(String text, Attachment... files) {
    return ((StoreResult.Ok<OutboxMessage>) trySend(text, files)).value();
  }
}
