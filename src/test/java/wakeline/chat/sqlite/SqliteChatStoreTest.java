package wakeline.chat.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static wakeline.chat.sqlite.OpenStore.CHAT;
import static wakeline.chat.sqlite.OpenStore.NOON;
import static wakeline.chat.sqlite.OpenStore.waiting;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TestHistories;
import wakeline.chat.port.ChatStore.ChatExtras;
import wakeline.chat.port.ChatStore.Saved;
import wakeline.chat.port.ChatStore.SavedChat;

class SqliteChatStoreTest {
  private static final List<Entry> HISTORY =
      List.of(
          new Entry.Prompt("Hello"),
          new Entry.Tool("", "terminal", "ls", false),
          new Entry.Note("Model changed"),
          new Entry.Reply("Grüß dich 👋"));
  private static final List<ListedChat> LISTING =
      List.of(new ListedChat("z", "Newest", NOON), new ListedChat("a", "", NOON.minusSeconds(60)));

  private Path file;
  private OpenStore open;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    file = folder.resolve("wakeline.db");
    open = OpenStore.at(file, ProcessKind.WINDOW);
  }

  @AfterEach
  void close() {
    open.close();
  }

  @Test
  void everythingSurvivesARestart() throws IOException {
    List<OutboxMessage> outbox =
        Stream.of(OutboxMessage.State.values()).map(it -> message(it.key())).toList();
    var unsent = new ChatRecord("chat-0", ChatIds.NONE, "", false, NOON.minusSeconds(1));
    for (OutboxMessage message : outbox) {
      open.enqueue(waiting(message.id(), "before the edit"));
    }
    open.enqueue(waiting("withdrawn", "never mind"));
    open.remove(waiting("withdrawn", ""));
    for (OutboxMessage message : outbox.reversed()) {
      open.update(message);
    }
    open.store().saveDraft(CHAT, "half a thought", _ -> {});
    open.store().saveHistory(CHAT, History.EMPTY, TestHistories.history(HISTORY));
    open.store().saveChat(unsent);
    open.store().saveListing(List.of(new ListedChat("gone", "", NOON)), List.of());
    open.store().saveListing(LISTING, List.of("gone"));

    restart();

    assertThat(open.load())
        .isEqualTo(
            new Saved(
                List.of(saved(unsent, "", List.of()), saved(CHAT, "half a thought", outbox)),
                LISTING));
    assertThat(open.history()).isEqualTo(HISTORY);
  }

  /** The fixture is what format 1 put on disk. It is never regenerated: add one for each format. */
  @Test
  void aDatabaseOfFormatOneOpensWhole() throws IOException {
    open.close();
    Files.delete(file);
    try (InputStream fixture = getClass().getResourceAsStream("format-1.db")) {
      Files.copy(fixture, file);
    }

    open = OpenStore.at(file, ProcessKind.WINDOW);

    List<OutboxMessage> outbox =
        Stream.of("waiting", "held", "sending", "accepted", "unconfirmed", "cut-off", "refused")
            .map(SqliteChatStoreTest::message)
            .toList();
    assertThat(open.database().damageReport()).isEmpty();
    assertThat(open.load())
        .isEqualTo(new Saved(List.of(saved(CHAT, "half a thought", outbox)), LISTING));
    assertThat(open.history()).isEqualTo(HISTORY);
    List<String> connections =
        open.database()
            .await(
                sql ->
                    sql.query(
                        """
                        SELECT concat_ws(' ', name, ways, heartbeat, dead_after, dial_deadline,
                          first_backoff, longest_backoff, opened_at) FROM connection
                        """,
                        row -> row.getString(1)));
    assertThat(connections).containsExactly("Home http://box:9119 15000 45000 10000 1000 30000 7");
  }

  @Test
  void aFullDiskKeepsTheDraftAndWorksAgainAfterwards() throws IOException {
    OutboxMessage large = waiting("large", "x".repeat(100_000));
    open.store().saveDraft(CHAT, "my words", _ -> {});
    limitPages(1);

    assertThatThrownBy(() -> open.enqueue(large))
        .hasMessage("Wakeline could not use its database: the disk is full.");
    assertThat(open.load().chats()).containsExactly(saved(CHAT, "my words", List.of()));

    limitPages(10_000);
    open.enqueue(large);
    assertThat(open.load().chats()).containsExactly(saved(CHAT, "my words", List.of(large)));
  }

  @Test
  void aMessageTakesOnlyItsOwnTextOutOfTheDraft() throws IOException {
    open.store().saveDraft(CHAT, "first, second", _ -> {});

    open.enqueue(waiting("alarm", "The gateway is down."));
    open.enqueue(waiting("typed", "first,"));

    assertThat(open.load().chats()).map(SavedChat::draft).containsExactly(" second");
  }

  @Test
  void savesThatAFullDiskRefusedAreReportedAndMadeLaterButUndoNothingNewer() throws IOException {
    List<Entry> history = List.of(new Entry.Reply("x".repeat(100_000)));
    var renamed = new ChatRecord(CHAT.id(), CHAT.ids(), "Newer", true, NOON);
    var doomed = new ChatRecord("doomed", ChatIds.NONE, "", false, NOON);
    open.store().saveChat(CHAT);
    open.store().saveChat(doomed);
    limitPages(1);

    open.store().saveHistory(CHAT, History.EMPTY, TestHistories.history(history));
    open.store().saveHistory(doomed, History.EMPTY, TestHistories.history(HISTORY));
    open.store().saveListing(LISTING, List.of());
    OpenStore.<String>committed(done -> open.store().saveDraft(renamed, "", done));
    assertThat(open.database().saveProblem().get()).contains("not saved", "the disk is full");
    OpenStore.<String>committed(done -> open.store().deleteChat(doomed.id(), done));
    limitPages(10_000);

    await()
        .atMost(Duration.ofMinutes(1))
        .until(open.database().saveProblem()::get, String::isEmpty);
    assertThat(open.load().chats()).map(SavedChat::chat).containsExactly(renamed);
    assertThat(open.load().listing()).isEqualTo(LISTING);
    List<Integer> rows =
        open.database().await(sql -> sql.query("SELECT count(*) FROM entry", row -> row.getInt(1)));
    assertThat(rows).containsExactly(1);
  }

  @Test
  void aStaleRecordDoesNotUnlearnThatAChatIsEstablished() throws IOException {
    open.store().saveChat(CHAT);

    open.store().saveChat(new ChatRecord(CHAT.id(), ChatIds.NONE, "", false, NOON.minusSeconds(9)));

    ChatRecord kept = open.load().chats().getFirst().chat();
    assertThat(kept.established()).isTrue();
    assertThat(kept.ids().stored()).isEqualTo("stored-1");
    assertThat(kept.activeAt()).isEqualTo(NOON);
  }

  @Test
  void connectionsShareNothing() throws IOException {
    open.enqueue(waiting("a", "for home"));
    open.store().saveHistory(CHAT, History.EMPTY, TestHistories.history(HISTORY));
    open.store().saveListing(LISTING, List.of());

    OpenStore other = OpenStore.of(open.database(), "work", ProcessKind.WINDOW);

    assertThat(other.load()).isEqualTo(new Saved(List.of(), List.of()));
    assertThat(other.history()).isEmpty();
  }

  static Stream<String> oddTexts() {
    return Stream.of("", "before\0after", "007", "\ufeff a\r\nb\t ", "'); DROP TABLE chat; --");
  }

  @ParameterizedTest
  @MethodSource("oddTexts")
  void textIsKeptExactly(String text) throws IOException {
    open.enqueue(waiting("a", text));
    open.store().saveDraft(CHAT, text, _ -> {});
    open.store()
        .saveHistory(CHAT, History.EMPTY, TestHistories.history(List.of(new Entry.Reply(text))));

    assertThat(open.load().chats()).containsExactly(saved(CHAT, text, List.of(waiting("a", text))));
    assertThat(open.history()).containsExactly(new Entry.Reply(text));
  }

  /** UTF-8 cannot hold it, and the socket writes it the same way. */
  @Test
  void halfASurrogatePairBecomesAQuestionMarkAndHarmsNothingElse() throws IOException {
    open.enqueue(waiting("a", "a\ud83db \udc4b 👋\ud83d"));

    assertThat(open.outbox()).containsExactly(waiting("a", "a?b ? 👋?"));
  }

  private static OutboxMessage message(String state) {
    return new OutboxMessage(
        "id " + state,
        "text " + state,
        OutboxMessage.State.ofKey(state),
        "why",
        NOON,
        HistoryPosition.counted(3, "Hello"),
        "live-0",
        "submission-0");
  }

  private void restart() throws IOException {
    open.close();
    open = OpenStore.at(file, ProcessKind.WINDOW);
  }

  private void limitPages(int pages) throws IOException {
    open.database().await(sql -> sql.query("PRAGMA max_page_count = " + pages, _ -> ""));
  }

  private static SavedChat saved(ChatRecord chat, String draft, List<OutboxMessage> outbox) {
    return new SavedChat(chat, draft, outbox, ChatExtras.NONE);
  }
}
