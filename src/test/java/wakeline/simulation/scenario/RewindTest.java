package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.chat.RewindActions.Change;
import wakeline.chat.model.ChatSettings;
import wakeline.chat.model.Entry;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.RewindTarget;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.port.HistoryEditor;
import wakeline.link.CallResult;
import wakeline.simulation.SimulatedNetwork.Direction;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.simulation.gateway.StoredChat;

/** Undoing, rerunning and branching, on each dialect. */
class RewindTest extends ChatScenario {
  private final List<CallResult<Boolean>> results = new ArrayList<>();
  private final List<String> startedIn = new ArrayList<>();

  private void beginWithThreeTurns(Dialect dialect) {
    begin(dialect);
    for (String text : List.of("one", "two", "three")) {
      send(text);
      untilIdle();
    }
    finished.clear();
  }

  @ParameterizedTest
  @EnumSource
  void anUndoRemovesItsTurnsAndNoOthers(Dialect dialect) {
    beginWithThreeTurns(dialect);
    assertThat(target(2).turns()).isEqualTo(2);
    assertThat(apply(Change.undo(target(2)))).isEqualTo(new CallResult.Ok<>(true));
    assertThat(storedPrompts(0)).containsExactly("one");
    assertTranscriptIsTheGateways();

    apply(Change.undo(target(1)));
    assertThat(view().history()).isEmpty();
    send("anew");
    untilIdle();
    assertThat(storedPrompts(0)).containsExactly("anew");
  }

  @ParameterizedTest
  @EnumSource
  void anEditRunsOnceInPlaceOfTheOldPromptAndNeverAsksForADecision(Dialect dialect) {
    beginWithThreeTurns(dialect);
    List<Integer> undecided = new ArrayList<>();
    world.chats.decisions().subscribe(it -> undecided.add(it.messages().size()));

    apply(Change.rerun(target(2), "2"));
    untilIdle();

    assertThat(storedPrompts(0)).containsExactly("one", "2");
    assertThat(ran()).containsExactly("one", "two", "three", "2");
    assertThat(finished)
        .extracting(TurnResult::prompt, TurnResult::ending)
        .containsExactly(tuple("2", TurnEnding.ANSWERED));
    assertThat(undecided).doesNotContain(1);
    assertTranscriptIsTheGateways();
  }

  @Test
  void aRerunNamesItsRowWhereHermesAllows() {
    beginWithThreeTurns(Dialect.STANDALONE);
    long row = world.gateway.chats.getFirst().rows.get(2).id();
    apply(Change.rerun(target(2), "two"));
    assertThat(paramsOf("prompt.submit").getLast().path("truncate_before_row_id").asLong())
        .isEqualTo(row);
    assertThat(calls("command.dispatch")).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void aRerunKeepsItsPictureAndItsFile(Dialect dialect) {
    beginWithThreeTurns(dialect);
    StoredChat stored = world.gateway.chats.getFirst();
    world.gateway.store(stored, "user", "look\n@image:/up/a.png\n@file:notes.txt", "");
    world.gateway.addTurns(stored, 1);
    relaunch();
    until(() -> view().history().size() == 9);

    apply(Change.rerun(target(2), target(2).text()));
    untilIdle();

    assertThat(ran().getLast()).isEqualTo("look\n\n@file:notes.txt");
    assertThat(world.gateway.imagesTaken.getLast()).containsExactly("/up/a.png");
  }

  @ParameterizedTest
  @EnumSource
  void aChatThatAnotherClientHasMovedOnIsLeftAloneAndTheEditIsKept(Dialect dialect) {
    beginWithThreeTurns(dialect);
    RewindTarget seen = target(1);
    world.gateway.addTurns(world.gateway.chats.getFirst(), 1);

    assertThat(apply(Change.rerun(seen, "3")).problem()).isEqualTo(HistoryEditor.MOVED_ON);
    pass(30);

    assertThat(storedPrompts(0)).hasSize(4).startsWith("one", "two", "three");
    assertThat(view().outbox())
        .extracting(OutboxMessage::text, OutboxMessage::state)
        .containsExactly(tuple("3", State.HELD));
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void anUndoThatArrivesLateRemovesNothingMore(Dialect dialect) {
    beginWithThreeTurns(dialect);
    at("command.dispatch", () -> world.network.cut(Direction.BOTH));
    assertThat(apply(Change.undo(target(1)))).isEqualTo(new CallResult.Ok<>(true));
    send("four");
    untilIdle();

    world.network.deliverLate();
    pass(5);

    assertThat(calls("command.dispatch")).isEqualTo(2);
    assertThat(storedPrompts(0)).containsExactly("one", "two", "four");
  }

  @ParameterizedTest
  @EnumSource
  void aMessageThatIsSentMeanwhileGoesAfterTheReplacement(Dialect dialect) {
    beginWithThreeTurns(dialect);
    world
        .chats
        .rewindActions()
        .apply(chat, Change.rerun(target(1), "3"), startedIn::add, results::add);
    send("four");
    until(() -> !results.isEmpty());
    untilIdle();
    assertThat(storedPrompts(0)).containsExactly("one", "two", "3", "four");
  }

  @ParameterizedTest
  @EnumSource
  void aBranchEndsWhereItWasAskedToAndLeavesItsParentWhole(Dialect dialect) {
    beginWithThreeTurns(dialect);
    send("two");
    untilIdle();
    world
        .chats
        .rewindActions()
        .applyInBranch(chat, Change.rerun(target(3), "2"), startedIn::add, results::add);
    until(() -> !results.isEmpty());
    world.chats.open(startedIn.getFirst());
    pass(10);

    assertThat(results).containsExactly(new CallResult.Ok<>(true));
    assertThat(storedPrompts(0)).containsExactly("one", "two", "three", "two");
    assertThat(storedPrompts(1)).containsExactly("one", "2");
    assertThat(view().history()).hasSize(4);
  }

  @ParameterizedTest
  @EnumSource
  void nothingIsKeptForLaterWhileTheLinkIsDown(Dialect dialect) {
    beginWithThreeTurns(dialect);
    world.network.goOffline();
    pass(120);
    assertThat(apply(Change.undo(target(1)))).isInstanceOf(CallResult.NeverSent.class);
    comeOnline();
    pass(10);
    assertThat(storedPrompts(0)).hasSize(3);
  }

  @Test
  void aCountIsNotUsedWhereHermesWouldTakeAnUnansweredPromptToo() {
    beginWithThreeTurns(Dialect.STANDALONE);
    world.gateway.store(world.gateway.chats.getFirst(), "user", "unanswered", "");
    send("next");
    untilIdle();
    assertThat(apply(Change.undo(target(1))).problem()).isEqualTo(HistoryEditor.JOINED);
    assertThat(storedPrompts(0)).hasSize(5);
  }

  @Test
  void anUndoGoesOnThroughTheTurnsThatHermesBeganItself() {
    beginWithThreeTurns(Dialect.STANDALONE);
    StoredChat stored = world.gateway.chats.getFirst();
    for (int turn = 0; turn < 5; turn++) {
      world.gateway.store(stored, "user", "[Continuing toward your standing goal]", "");
      world.gateway.store(stored, "assistant", "Step " + turn, "");
    }
    relaunch();
    until(() -> view().history().size() == 16);
    assertThat(apply(Change.undo(target(1)))).isEqualTo(new CallResult.Ok<>(true));
    assertThat(storedPrompts(0)).containsExactly("one", "two");
  }

  @Test
  void aRerunThatIsSeenToHaveArrivedLeavesTheSessionAndItsProcessesAlone() {
    beginWithThreeTurns(Dialect.STANDALONE);
    at("prompt.submit", () -> world.network.cut(Direction.DOWN));
    assertThat(apply(Change.rerun(target(1), "3"))).isEqualTo(new CallResult.Ok<>(true));
    untilIdle();
    pass(5);
    assertThat(storedPrompts(0)).containsExactly("one", "two", "3");
    assertThat(calls("session.close")).isZero();
  }

  @Test
  void aBranchGetsItsParentsModelBeforeItRunsAnything() {
    beginWithThreeTurns(Dialect.STANDALONE);
    this.<CallResult<LanguageModel.Change>>resultOf(
        done ->
            world
                .chats
                .actions()
                .useModel(chat, new LanguageModel("local", "ollama", ""), "", done));
    world
        .chats
        .rewindActions()
        .applyInBranch(chat, Change.rerun(target(1), "3"), startedIn::add, results::add);
    until(() -> !results.isEmpty());
    assertThat(paramsOf("config.set"))
        .hasSize(2)
        .allMatch(it -> it.get("value").asText().equals("local --provider ollama --session"));
    assertThat(paramsOf("config.set").getLast().get("session_id"))
        .isEqualTo(paramsOf("prompt.submit").getLast().get("session_id"));
  }

  @Test
  void aTurnAboveACompactionIsOutOfReach() {
    beginWithThreeTurns(Dialect.STANDALONE);
    world.gateway.compact(world.gateway.chats.getFirst(), 2, 2);
    relaunch();
    until(() -> view().history().stream().anyMatch(Entry.Compaction.class::isInstance));
    assertThat(RewindTarget.fromEnd(view().rows(), 1)).isPresent();
    assertThat(RewindTarget.fromEnd(view().rows(), 2)).isEmpty();
    assertThat(RewindTarget.turnOf(view().rows(), 0)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void theEffortAndTheFolderOfAnEmptyChatOutlastItsSession(Dialect dialect) {
    begin(dialect);
    this.<CallResult<Boolean>>resultOf(done -> world.chats.actions().useEffort(chat, "high", done));
    this.<CallResult<Boolean>>resultOf(
        done -> world.chats.actions().useFolder(chat, "/work", done));
    assertThat(
            this.<CallResult<Boolean>>resultOf(
                done -> world.chats.actions().useEffort(chat, "show", done)))
        .isInstanceOf(CallResult.Failed.class);
    world.network.goOffline();
    world.network.reset();
    pass(60);
    comeOnline();
    send("hello");
    untilIdle();

    assertThat(frames)
        .map(it -> it.path("method").asText())
        .filteredOn(List.of("config.set", "session.cwd.set", "prompt.submit")::contains)
        .hasSize(5)
        .endsWith("prompt.submit");
    assertThat(world.chats.actions().composerState().get().settings())
        .isEqualTo(new ChatSettings("", "", "high", "/work"));
  }

  private RewindTarget target(int fromEnd) {
    return RewindTarget.fromEnd(view().rows(), fromEnd).orElseThrow();
  }

  private CallResult<Boolean> apply(Change change) {
    return resultOf(done -> world.chats.rewindActions().apply(chat, change, startedIn::add, done));
  }

  private List<String> storedPrompts(int chatIndex) {
    return world.gateway.chats.get(chatIndex).rows.stream()
        .filter(row -> row.role().equals("user"))
        .map(StoredChat.Row::text)
        .toList();
  }
}
