package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.chat.model.ChatOrigin.Kind;
import wakeline.chat.model.Entry;
import wakeline.chat.model.ListedChat.State;
import wakeline.chat.view.ChatListState;
import wakeline.link.CallResult;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.simulation.gateway.StoredChat;
import wakeline.store.StoreResult;

/** The copy of the gateway's list: its pages, and changes made elsewhere. */
class ChatListTest extends ChatScenario {

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void jobRunsDoNotCrowdOutTheUsersChatsAndScrollingFetchesTheRest(Dialect dialect) {
    beginWith(dialect, 342, 205);
    assertThat(ids(Kind.OWN)).hasSize(20).startsWith("chat341");
    assertThat(world.chats.listState().get().incomplete()).isTrue();

    scrollToEnd(Kind.OWN);

    assertThat(ids(Kind.OWN)).hasSize(342).endsWith("chat0");
    assertThat(ids(Kind.JOB)).hasSize(20);
    assertThat(inbox()).as("what was there before the first look").isEmpty();
  }

  @Test
  void anIdleFastLinkFetchesTheWholeListOnceAndItIsThereOffline() {
    beginWith(Dialect.STANDALONE, 342, 205);
    world.chats.setFetchAhead(true);
    pass(60);
    world.network.goOffline();
    relaunch();
    assertThat(ids(Kind.OWN)).hasSize(342);
    assertThat(ids(Kind.JOB)).hasSize(205);

    frames.clear();
    world.chats.setFetchAhead(true);
    comeOnline();
    pass(60);

    assertThat(pages()).isEqualTo(2);
  }

  @Test
  void aTurnElsewhereMovesItsChatUpWithoutAPage() {
    beginWith(Dialect.STANDALONE, 15, 0);
    frames.clear();

    world.gateway.addTurns(stored("chat3"), 1);
    pass(30);

    assertThat(ids(Kind.OWN)).startsWith("chat3", "chat14");
    assertThat(pages()).isZero();
  }

  @Test
  void aRenameAPinAnArchivingAndADeletionElsewhereAllShow() {
    beginWith(Dialect.STANDALONE, 15, 30);

    stored("chat1").title = "Renamed";
    stored("chat2").pinned = true;
    stored("chat3").archived = true;
    world.gateway.chats.remove(stored("chat4"));
    world.gateway.process().announceChange();
    pass(20);

    assertThat(row("chat1").title()).isEqualTo("Renamed");
    assertThat(row("chat2").isPinned()).isTrue();
    assertThat(row("chat3").state()).isEqualTo(State.ARCHIVED);
    assertThat(ids(Kind.OWN)).hasSize(14).doesNotContain("chat4");
  }

  @Test
  void oldHermesAnnouncesNothingSoTheListIsReadWhenTheUserComesBack() {
    beginWith(Dialect.OLD, 15, 30);
    leave();
    stored("chat1").title = "Renamed";
    frames.clear();
    pass(600);
    assertThat(pages()).isZero();

    world.chats.setVisible(true);
    pass(1);

    assertThat(row("chat1").title()).isEqualTo("Renamed");
  }

  @ParameterizedTest
  @EnumSource
  void theCopyOfAChatThatTheGatewayDropsIsKeptAside(Dialect dialect) {
    beginAfterOneTurn(dialect);
    world.chats.listActions().setInView(Set.of(Kind.OWN), Instant.MAX);
    pass(70);
    String dropped = chat;
    chat = openNew();

    world.gateway.chats.clear();
    world.gateway.process().announceChange();
    pass(70);

    assertThat(row(dropped).state()).isEqualTo(State.UNLISTED);
    assertThat(
            resultOf(
                (Consumer<StoreResult<List<Entry>>> done) -> world.disk.loadHistory(dropped, done)))
        .isEqualTo(
            new StoreResult.Ok<>(List.of(new Entry.Prompt("hello"), new Entry.Reply("All right"))));
  }

  @Test
  void aDeletionBetweenTwoPagesHidesNoOtherChat() {
    beginWith(Dialect.STANDALONE, 60, 0);
    scrollToEnd(Kind.OWN);
    List<List<String>> seen = new ArrayList<>();
    world.chats.listState().subscribe(_ -> seen.add(ids(Kind.OWN)));
    world.network.at(
        frame -> frame.path("params").asText().contains("offset=19"),
        () -> world.gateway.chats.removeIf(it -> it.ids.getFirst().matches("chat5[5-7]")));

    assertThat(
            this.<Optional<String>>resultOf(
                done -> world.chats.listActions().readAll(Set.of(Kind.OWN), done)))
        .isEmpty();

    assertThat(seen).allMatch(ids -> ids.containsAll(List.of("chat39", "chat38", "chat37")));
    assertThat(ids(Kind.OWN)).doesNotContain("chat55", "chat56", "chat57").hasSize(57);
  }

  @Test
  void whereTheGatewayHasNoPinsOneIsKeptHereThroughACompactionAndARelaunch() {
    beginWith(Dialect.OLD, 3, 0);
    assertThat(
            this.<CallResult<Boolean>>resultOf(
                done -> world.chats.listActions().setPinned("chat0", true, done)))
        .isEqualTo(new CallResult.Ok<>(true));
    pass(1);

    stored("chat0").ids.add("continued");
    relaunch();
    pass(1);

    assertThat(ids(Kind.OWN)).containsExactly("chat2", "chat1", "continued");
    assertThat(row("continued").isPinned()).isTrue();
  }

  @Test
  void aCanonicalChatIsArchivedAndStaysSoThoughTheListLacksIt() {
    beginWith(Dialect.CANONICAL, 3, 0);

    assertThat(
            this.<CallResult<Boolean>>resultOf(
                done -> world.chats.listActions().setArchived("chat1", true, done)))
        .isEqualTo(new CallResult.Ok<>(true));
    pass(1);
    relaunch();
    pass(1);

    assertThat(stored("chat1").archived).isTrue();
    assertThat(row("chat1").state()).isEqualTo(State.ARCHIVED);
  }

  @Test
  void aGatewayThatCannotPageSaysThatItsListIsCutShort() {
    beginWith(Dialect.CANONICAL, 230, 0);

    assertThat(ids(Kind.OWN)).hasSize(200);
    assertThat(world.chats.listState().get().problem()).contains("only its newest chats");
  }

  @Test
  void onOldHermesAListThatStaysInViewIsReadAgainInTheEnd() {
    beginWith(Dialect.OLD, 15, 30);
    stored("chat1").title = "Renamed";

    pass(1_800);

    assertThat(row("chat1").title()).isEqualTo("Renamed");
  }

  @Test
  void aChatIsNotDeletedUnderAnotherClientsTurn() {
    begin(Dialect.STANDALONE);
    world.startElsewhere("theirs", "work 60");
    pass(10);

    CallResult<Boolean> result = resultOf(done -> world.chats.actions().delete("theirs", 0, done));

    assertThat(result.problem()).contains("A turn is under way");
    assertThat(world.gateway.find("theirs")).isPresent();
  }

  private void beginWith(Dialect dialect, int chats, int runs) {
    begin(dialect);
    world.killApp();
    for (int i = 0; i < chats + runs; i++) {
      world.gateway.addChat(
          i < chats ? "chat" + i : "cron_feed_20260101_%06d".formatted(i),
          i < chats ? "tui" : "cron");
      pass(1);
    }
    relaunch();
    world.chats.listActions().setInView(Set.of(Kind.OWN), Instant.MAX);
    pass(20);
  }

  private void scrollToEnd(Kind kind) {
    world.chats.listActions().setInView(Set.of(kind), Instant.MIN);
    pass(5);
  }

  private long pages() {
    return paramsOf("GET").stream().filter(it -> it.asText().startsWith("/api/sessions?")).count();
  }

  private StoredChat stored(String id) {
    return world.gateway.find(id).orElseThrow();
  }

  private ChatListState.Row row(String id) {
    return world.chats.listState().get().rows().stream()
        .filter(it -> it.id().equals(id))
        .findFirst()
        .orElseThrow();
  }

  private List<String> ids(Kind kind) {
    return world.chats.listState().get().rows().stream()
        .filter(it -> it.listed().isPresent() && it.origin().kind() == kind)
        .map(ChatListState.Row::id)
        .toList();
  }
}
