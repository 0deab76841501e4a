package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.view.Wait;
import wakeline.net.ConnectFailure;
import wakeline.net.SizeLimits;
import wakeline.simulation.SimulatedNetwork.Direction;
import wakeline.simulation.ViewChecker;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.simulation.gateway.StoredChat;
import wakeline.store.StoreResult;

/** The copy of a history, which is fetched a page at a time. */
class ReplicaTest extends ChatScenario {
  private StoredChat stored() {
    return world.gateway.chats.getFirst();
  }

  private StoredChat addChat(int turns) {
    var other = new StoredChat(world.gateway.newName("long"));
    world.gateway.chats.addFirst(other);
    world.gateway.addTurns(other, turns);
    return other;
  }

  /** Opens a chat that this computer has never seen. */
  private void openLongChat(Dialect dialect, int turns) {
    begin(dialect);
    String id = addChat(turns).ids.getFirst();
    chat = this.<String>resultOf(done -> world.chats.openById(id, done));
    pass(1);
  }

  /** The list's pages and the inbox's look at a last row are not counted. */
  private long pages() {
    return paramsOf("GET").stream()
            .map(JsonNode::asText)
            .filter(it -> it.startsWith("/api/sessions/") && !it.contains("&limit=1&"))
            .count()
        + paramsOf("session.transcript").stream()
            .filter(it -> it.path("limit").asInt() > 1)
            .count();
  }

  private void loadEveryGap() {
    until(
        () -> {
          int gap =
              view().history().stream().map(Entry.Gap.class::isInstance).toList().lastIndexOf(true);
          world.chats.loadOlder(chat, view().earlier() + gap);
          return gap < 0;
        });
  }

  @ParameterizedTest
  @EnumSource
  void aLongChatShowsItsLastPageAndOlderOnesKeepItsPositions(Dialect dialect) {
    openLongChat(dialect, 500);
    assertThat(view().history()).hasSize(21).first().isInstanceOf(Entry.Gap.class);
    int end = view().earlier() + view().history().size();

    loadEveryGap();
    relaunch();
    pass(1);

    assertTranscriptIsTheGateways();
    assertThat(view().earlier() + view().history().size()).isEqualTo(end);
  }

  @ParameterizedTest
  @EnumSource
  void aTurnInALongChatFetchesOnlyItsOwnRows(Dialect dialect) {
    openLongChat(dialect, 5_000);
    frames.clear();
    send("hello");
    untilIdle();

    // The canonical dialect queues the prompt, and a snapshot may meet the turn as it begins.
    assertThat(pages()).isBetween(1L, dialect == Dialect.CANONICAL ? 2L : 1L);
    assertThat(paramsOf("session.transcript")).allMatch(it -> it.path("limit").asInt() <= 3);
    assertThat(view().history()).hasSize(23).endsWith(new Entry.Reply("All right"));
  }

  @Test
  void aFinishedReplyIsReportedOnceAndBeforeItsRowsHaveCome() {
    beginAfterOneTurn(Dialect.STANDALONE);
    at("GET", world.network::goOffline);
    send("count 3");
    pass(1);
    assertThat(finished).extracting(TurnResult::ending).containsExactly(TurnEnding.ANSWERED);
    assertThat(view().waiting()).map(Wait::reason).contains(Wait.Reason.NEW_ROWS);

    comeOnline();
    untilIdle();

    assertThat(finished).hasSize(1);
    assertThat(view().waiting()).isEmpty();
    assertTranscriptIsTheGateways();
  }

  @ParameterizedTest
  @EnumSource
  void undoneRowsGoAndRowsFromElsewhereCome(Dialect dialect) {
    beginAfterOneTurn(dialect);
    send("undone");
    untilIdle();
    stored().undo();
    world.gateway.addTurns(stored(), 3);

    relaunch();
    pass(1);

    assertTranscriptIsTheGateways();
  }

  @ParameterizedTest
  @EnumSource
  void anUndoOfEveryFetchedRowLeavesNoneOfThem(Dialect dialect) {
    openLongChat(dialect, 500);
    for (int turn = 0; turn < 10; turn++) {
      stored().undo();
    }

    relaunch();
    pass(2);

    List<String> served = stored().shownRows().stream().map(StoredChat.Row::text).toList();
    assertThat(view().history()).first().isInstanceOf(Entry.Gap.class);
    List<String> shown = view().history().stream().skip(1).map(ViewChecker::text).toList();
    assertThat(shown).isNotEmpty().hasSizeLessThan(60);
    assertThat(served).endsWith(shown.toArray(String[]::new));
  }

  @Test
  void rowsThatOldHermesCompactedBeforeTheyWereFetchedAreMarkedAsMissing() {
    openLongChat(Dialect.OLD, 500);
    world.gateway.compact(stored(), 2, 4);

    relaunch();
    pass(2);

    assertThat(view().history()).filteredOn(ViewChecker::marksLostRows).hasSize(1);
    assertThat(view().history().get(2)).matches(ViewChecker::marksLostRows);
  }

  @ParameterizedTest
  @EnumSource
  void aTurnThatIsCompactedAndThenStoppedIsNotOfferedAgain(Dialect dialect) {
    openLongChat(dialect, 10);
    send("work 30");
    pass(2);
    world.gateway.compact(stored(), 2, 1);

    world.chats.stop(chat, _ -> {});
    untilIdle();

    assertThat(ran()).containsExactly("work 30");
    assertThat(finished).extracting(TurnResult::ending).containsExactly(TurnEnding.STOPPED);
  }

  @Test
  void aChatThatIsTooLongToResumeCanBeReadAndHoldsUpNoOther() {
    beginAfterOneTurn(Dialect.OLD);
    String shortChat = chat;
    String longId = addChat(100).ids.getFirst();
    chat = this.<String>resultOf(done -> world.chats.openById(longId, done));
    pass(1);
    world.network.goOffline();
    failEachResume(longId, SizeLimits.TOO_LARGE);
    world.gateway.addTurns(stored(), 1);
    pass(60);
    world.chats.send(shortChat, "still here", List.of(), _ -> {});
    pass(1);

    comeOnline();
    pass(30);

    assertThat(ran()).containsExactly("hello", "still here");
    assertThat(states).doesNotContain(State.REFUSED);
    assertThat(view().problem()).contains("can be read but not continued");
    assertThat(view().history()).endsWith(new Entry.Reply(stored().rows.getLast().text()));
  }

  @Test
  void aResumeThatExhaustsTheMemoryNamesThatCause() {
    begin(Dialect.OLD);
    String id = addChat(100).ids.getFirst();
    failEachResume(id, SizeLimits.OUT_OF_MEMORY);

    chat = this.<String>resultOf(done -> world.chats.openById(id, done));
    pass(30);

    assertThat(view().problem()).startsWith("Wakeline ran out of memory");
  }

  private void failEachResume(String storedId, ConnectFailure failure) {
    world.network.tap(
        frame -> {
          if (frame.path("method").asText().equals("session.resume")
              && frame.at("/params/session_id").asText().equals(storedId)) {
            world.time.schedule(Duration.ofMillis(1), () -> world.network.closeSockets(failure));
          }
        });
  }

  @Test
  void everyPromptOutlastsTwoCompactionsOnOldHermes() {
    begin(Dialect.OLD);
    List<Entry> prompts = new ArrayList<>();
    for (int turn = 1; turn <= 18; turn++) {
      prompts.add(new Entry.Prompt("prompt " + turn));
      send("prompt " + turn);
      untilIdle();
      if (turn % 8 == 0) {
        world.gateway.compact(stored(), 2, 4);
        pass(2);
      }
    }
    relaunch();
    pass(1);

    assertThat(view().history()).filteredOn(Entry.Prompt.class::isInstance).isEqualTo(prompts);
    assertThat(view().history()).filteredOn(Entry.Compaction.class::isInstance).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void aMessageInDoubtIsFoundBehindManyPagesAndDespiteACutBetweenThem(Dialect dialect) {
    openLongChat(dialect, 100);
    world.gateway.onAdmit = _ -> world.network.goOffline();
    send("pay the bill");
    pass(60);
    world.gateway.addTurns(stored(), 300);
    at("GET", () -> at("GET", () -> world.network.cut(Direction.BOTH)));
    comeOnline();
    untilIdle();

    assertThat(ran()).containsExactly("pay the bill");
    assertThat(states).doesNotContain(State.UNCONFIRMED);
    assertThat(finished)
        .containsExactly(new TurnResult("pay the bill", TurnEnding.ANSWERED, "All right", ""));
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void aCopyOfAnEarlierPromptDoesNotConfirmAMessageThatNeverArrived(Dialect dialect) {
    openLongChat(dialect, 10);
    send("yes");
    untilIdle();
    at("prompt.submit", world.network::goOffline);
    send("yes");
    pass(60);
    world.gateway.compact(stored(), 2, 4);
    comeOnline();

    untilFirstMessageIs(State.UNCONFIRMED);
    assertThat(ran()).containsExactly("yes");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aMessageInDoubtFromAnEarlierFormatIsFoundOnlyIfItArrived(boolean arrived) {
    begin(Dialect.STANDALONE);
    StoredChat old = addChat(100);
    exchangeYes(old);
    var record =
        new ChatRecord("old", new ChatIds(old.ids.getFirst(), ""), "", true, Instant.EPOCH);
    List<HistoryRow> cached =
        old.rows.stream()
            .map(
                it ->
                    it.role().equals("user")
                        ? new Entry.Prompt(it.text())
                        : new Entry.Reply(it.text()))
            .map(HistoryRow::withoutId)
            .toList();
    OutboxMessage sent =
        OutboxMessage.waiting("m", "yes", Instant.EPOCH)
            .sending(HistoryPosition.counted(101, "yes"), "gone", "");
    world.disk.saveHistory(record, History.EMPTY, new History(0, cached));
    world.disk.enqueue(record, sent, _ -> {});
    pass(1);
    if (arrived) {
      exchangeYes(old);
    }

    chat = record.id();
    relaunch();
    pass(10);

    assertThat(states).containsExactly(State.SENDING, arrived ? State.ACCEPTED : State.UNCONFIRMED);
    assertThat(calls("prompt.submit")).isZero();
    assertTranscriptIsTheGateways();
  }

  private void exchangeYes(StoredChat target) {
    world.gateway.store(target, "user", "yes", "");
    world.gateway.store(target, "assistant", "All right", "");
  }

  @ParameterizedTest
  @CsvSource({
    "OLD, break, FAILED",
    "STANDALONE, break, FAILED",
    "CANONICAL, break, UNKNOWN",
    "OLD, fail, UNKNOWN",
    "OLD, hi, ANSWERED"
  })
  void anEndThatWasMissedIsReadFromTheRecord(Dialect dialect, String prompt, TurnEnding ending) {
    beginAfterOneTurn(dialect);
    send(prompt);
    world.gateway.onAdmit = _ -> world.killApp();
    pass(10);
    relaunch();
    untilIdle();

    assertThat(finished).extracting(TurnResult::ending).containsExactly(ending);
  }

  @ParameterizedTest
  @EnumSource
  void aWholeHistoryIsReadWithoutAttaching(Dialect dialect) {
    begin(dialect);
    String id = addChat(400).ids.getFirst();

    StoreResult<List<HistoryRow>> result =
        resultOf(done -> world.chats.readWholeHistory(id, _ -> {}, done));

    assertThat(((StoreResult.Ok<List<HistoryRow>>) result).value())
        .map(row -> ViewChecker.text(row.entry()))
        .isEqualTo(stored().said);
    assertThat(calls("session.resume")).isZero();
  }

  @Test
  void aGapIsFoundAgainWhenItsCursorHasGoneStale() {
    openLongChat(Dialect.STANDALONE, 100);
    restartAs(Dialect.CANONICAL);
    pass(30);

    loadEveryGap();

    assertTranscriptIsTheGateways();
  }

  private void restartAs(Dialect dialect) {
    world.gateway.process().crash();
    world.gateway.installed = dialect;
    world.gateway.start();
  }

  @Test
  void recentChatsAreFetchedAheadOnlyWhenThatIsAllowed() {
    begin(Dialect.STANDALONE);
    String id = addChat(100).ids.getFirst();
    relaunch();
    pass(60);
    assertThat(pages()).isZero();

    world.chats.setFetchAhead(true);
    pass(60);
    world.network.goOffline();
    world.chats.open(id);
    pass(0.1);

    assertThat(pages()).isOne();
    assertThat(view().history()).hasSize(21);
  }

  @Test
  void aWaitingMessageAlwaysSaysWhatItWaitsFor() {
    beginAfterOneTurn(Dialect.STANDALONE);
    send("work 5");
    send("next");
    pass(1);
    assertThat(view().waiting()).map(Wait::reason).contains(Wait.Reason.TURN);

    world.chats.pauseSending(Set.of(chat), "paused");
    pass(10);
    assertThat(view().waiting()).map(Wait::reason).contains(Wait.Reason.PAUSE);

    world.gateway.process().crash();
    pass(1);
    assertThat(view().waiting()).map(Wait::reason).contains(Wait.Reason.LINK);
  }

  @Test
  void anotherClientsEndingIsNotGivenToTheMessageThatWaitedBehindIt() {
    beginAfterOneTurn(Dialect.STANDALONE);
    at("prompt.submit", () -> world.submitElsewhere(stored(), "count 1 fast"));
    send("fail");
    untilIdle();

    assertThat(finished)
        .filteredOn(it -> it.prompt().equals("fail"))
        .extracting(TurnResult::ending)
        .containsExactly(TurnEnding.FAILED);
  }
}
