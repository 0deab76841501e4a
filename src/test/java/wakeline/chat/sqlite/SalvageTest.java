package wakeline.chat.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.chat.sqlite.OpenStore.CHAT;
import static wakeline.chat.sqlite.OpenStore.waiting;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.TestHistories;
import wakeline.chat.port.ChatStore.SavedChat;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.gateway.SavedConnection;
import wakeline.store.Database;

/** What is left of the user's data after a page of the database has been zeroed. */
class SalvageTest {
  private static final int PAGE = 4096;
  private static final int PAGE_SIZE_OFFSET = 16;
  private static final String NOTHING_LOST = "Nothing was lost.";
  private static final List<OutboxMessage> MESSAGES =
      IntStream.range(0, 40).mapToObj(n -> waiting("m" + n, n + " words".repeat(80))).toList();
  private static final List<Entry> HISTORY =
      IntStream.range(0, 40)
          .<Entry>mapToObj(
              n ->
                  new Entry.Tool(
                      "call",
                      "terminal",
                      "ls".repeat(200),
                      false,
                      "",
                      "apples " + n,
                      false,
                      Duration.ZERO,
                      List.of()))
          .toList();

  private Path file;

  @BeforeEach
  void fill(@TempDir Path folder) throws IOException {
    file = folder.resolve("wakeline.db");
    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      for (OutboxMessage message : MESSAGES) {
        open.enqueue(message);
      }
      open.store().saveHistory(CHAT, History.EMPTY, TestHistories.history(HISTORY));
      OpenStore.<String>committed(done -> open.store().saveDraft(CHAT, "half a thought", done));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "entry_index_data",
        "entry_index_idx",
        "entry_index_config",
        "sqlite_autoindex_chat_1"
      })
  void aDamagedIndexIsRebuiltAndCostsNothing(String index) throws IOException, SQLException {
    zero(pages(index, "leaf").getLast());

    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      assertThat(open.outbox()).isEqualTo(MESSAGES);
      assertThat(open.load().chats()).map(SavedChat::draft).containsExactly("half a thought");
      assertThat(open.history()).isEqualTo(HISTORY);
      assertThat(search(open, "apples")).hasSameSizeAs(HISTORY);
      assertThat(open.database().damageReport().orElseThrow()).endsWith(NOTHING_LOST);
    }
    assertThat(damagedCopy()).as("a copy would outlive the deletion of its chats").doesNotExist();
  }

  @Test
  void anIndexWithAGarbledKeyIsRebuiltToo() throws IOException, SQLException {
    int page = pages("sqlite_autoindex_outbox_1", "leaf").getFirst();
    byte[] bytes = Files.readAllBytes(file);
    bytes[new String(bytes, ISO_8859_1).indexOf("m39", (page - 1) * PAGE) + 2] = 'x';
    Files.write(file, bytes);

    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      open.update(waiting(open.outbox().getLast().id(), "edited"));
      assertThat(open.outbox().getLast().text()).isEqualTo("edited");
      assertThat(open.database().damageReport().orElseThrow()).endsWith(NOTHING_LOST);
    }
  }

  @Test
  void aLostWatchdogDraftIsReportedAsADraft() throws IOException, SQLException {
    zero(pages("watchdog_draft", "leaf").getFirst());

    try (Database database = Database.open(file)) {
      assertThat(database.damageReport().orElseThrow()).contains("drafts");
    }
  }

  @Test
  void aSavedHistoryEndsAtItsFirstHole() throws IOException, SQLException {
    zero(pages("entry", "leaf").get(1));

    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      List<Entry> kept = open.history();
      assertThat(kept).isNotEmpty().isEqualTo(HISTORY.subList(0, kept.size()));
      assertThat(search(open, "apples")).hasSameSizeAs(kept);
      assertThat(open.outbox()).isEqualTo(MESSAGES);
      assertThat(open.database().damageReport().orElseThrow())
          .contains("chat history")
          .doesNotContain("messages");
    }
  }

  @Test
  void messagesOnEitherSideOfLostOnesAreKeptAndDoNotGoWithoutThem()
      throws IOException, SQLException {
    List<Integer> leaves = pages("outbox", "leaf");
    List<Integer> lost = List.of(leaves.get(1), leaves.get(3), leaves.getLast());
    int lostRows = 0;
    for (int page : lost) {
      lostRows += numbers("SELECT ncell FROM dbstat WHERE pageno = " + page).getFirst();
    }
    for (int page : lost) {
      zero(page);
    }
    byte[] damaged = Files.readAllBytes(file);

    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      List<OutboxMessage> kept = open.outbox();
      assertThat(kept).hasSize(MESSAGES.size() - lostRows).allMatch(it -> it.state() == State.HELD);
      assertThat(MESSAGES).map(OutboxMessage::text).containsSubsequence(texts(kept));
      assertThat(open.database().damageReport().orElseThrow())
          .contains("unsent messages", damagedCopy().toString());
    }
    assertThat(damagedCopy()).hasBinaryContent(damaged);
  }

  @Test
  void aMessageWhoseAttachmentIsLostIsHeld() throws IOException, SQLException {
    var picture = new Attachment("a", "a.png", "image/png", 20_000, "");
    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      OpenStore.<Attachment>committed(
          done -> open.store().attach(CHAT.id(), picture, new byte[20_000], done));
      open.enqueue(waiting("with", "see this").withAttachments(List.of(picture)));
    }
    zero(pages("enclosure", "overflow").getFirst());

    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      assertThat(open.outbox().getLast())
          .returns("see this", OutboxMessage::text)
          .returns(State.HELD, OutboxMessage::state);
      assertThat(open.database().damageReport().orElseThrow()).contains("attachments");
    }
  }

  @Test
  void theMessagesOfALostChatAreHeldInANewOne() throws IOException, SQLException {
    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      OutboxMessage first = open.outbox().getFirst();
      open.update(
          new OutboxMessage(
              first.id(),
              first.text(),
              State.SENDING,
              "",
              first.enteredAt(),
              first.position(),
              "",
              "s"));
    }
    zero(pages("chat", "leaf").getFirst());

    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      SavedChat chat = open.load().chats().getFirst();
      assertThat(chat.chat().ids().exists()).isFalse();
      assertThat(texts(chat.outbox())).isEqualTo(texts(MESSAGES));
      assertThat(chat.outbox().getFirst())
          .returns(State.UNCONFIRMED, OutboxMessage::state)
          .returns("", OutboxMessage::submissionId);
      assertThat(chat.outbox().stream().skip(1)).allMatch(it -> it.state() == State.HELD);
    }
  }

  @Test
  void theChatsOfALostConnectionStayUnderOneThatLeadsNowhere() throws IOException, SQLException {
    zero(pages("connection", "leaf").getFirst());

    try (Database database = Database.open(file)) {
      SavedConnection recovered = new SavedConnectionStore(database).all().getFirst();
      assertThat(recovered.endpoints().toString()).contains(".invalid");
      var open = OpenStore.of(database, recovered.id(), ProcessKind.WINDOW);
      assertThat(open.load().chats()).map(SavedChat::draft).containsExactly("half a thought");
      assertThat(open.outbox()).hasSameSizeAs(MESSAGES).allMatch(it -> it.state() == State.HELD);
    }
  }

  @Test
  void aFileThatWasCutShortKeepsItsBeginning() throws IOException, SQLException {
    int lastOfOutbox = pages("outbox", "leaf").getLast();
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (lastOfOutbox - 1) * PAGE));

    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      List<String> kept = texts(open.outbox());
      assertThat(kept).hasSizeGreaterThan(20).isEqualTo(texts(MESSAGES).subList(0, kept.size()));
    }
  }

  @Test
  void whicheverPageIsZeroedALossIsNeverSilent() throws IOException {
    byte[] whole = Files.readAllBytes(file);
    for (int page = 1; page <= whole.length / PAGE; page++) {
      Files.write(file, whole);
      zero(page);
      try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
        String report = open.database().damageReport().orElse(NOTHING_LOST);
        if (!texts(open.outbox()).equals(texts(MESSAGES))) {
          assertThat(report).as("page %d", page).contains("unsent messages");
          assertThat(open.outbox())
              .as("page %d", page)
              .noneMatch(it -> it.state() == State.WAITING);
        }
        if (open.load().chats().stream().allMatch(chat -> chat.draft().isEmpty())) {
          assertThat(report).as("page %d", page).contains("drafts");
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"format-1.db", "format-2.db", "format-3.db"})
  void aDamagedFileOfAnEarlierFormatIsSalvagedToo(String fixture) throws IOException, SQLException {
    List<List<SavedChat>> opened = new ArrayList<>();
    for (boolean damaged : List.of(false, true)) {
      Files.delete(file);
      try (InputStream in = getClass().getResourceAsStream(fixture)) {
        Files.copy(in, file);
      }
      if (damaged) {
        zero(pages("sqlite_autoindex_outbox_1", "leaf").getFirst());
      }
      try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
        assertThat(open.database().damageReport().isPresent()).isEqualTo(damaged);
        opened.add(open.load().chats());
      }
    }
    assertThat(opened.getLast()).isNotEmpty().isEqualTo(opened.getFirst());
  }

  private Path damagedCopy() {
    return file.resolveSibling("wakeline.db.damaged");
  }

  private static List<String> texts(List<OutboxMessage> messages) {
    return messages.stream().map(OutboxMessage::text).toList();
  }

  private static List<SearchHit> search(OpenStore open, String words) throws IOException {
    return OpenStore.committed(done -> open.store().search(SearchQuery.of(words), 99, done));
  }

  private List<Integer> pages(String table, String type) throws SQLException {
    return numbers(
        "SELECT pageno FROM dbstat WHERE name = '%s' AND pagetype = '%s' ORDER BY path"
            .formatted(table, type));
  }

  private List<Integer> numbers(String query) throws SQLException {
    List<Integer> numbers = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        ResultSet rows = connection.createStatement().executeQuery(query)) {
      while (rows.next()) {
        numbers.add(rows.getInt(1));
      }
    }
    return numbers;
  }

  private void zero(int page) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int pageSize = ByteBuffer.wrap(bytes).getShort(PAGE_SIZE_OFFSET);
    Arrays.fill(bytes, (page - 1) * pageSize, page * pageSize, (byte) 0);
    Files.write(file, bytes);
  }
}
