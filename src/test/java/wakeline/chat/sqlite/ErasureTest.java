package wakeline.chat.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.chat.sqlite.OpenStore.CHAT;
import static wakeline.chat.sqlite.OpenStore.NOON;
import static wakeline.chat.sqlite.OpenStore.waiting;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.TestHistories;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.store.Database;

/** What a deletion leaves in the bytes of the database's files. */
class ErasureTest {
  /** The index stores runs of three letters, so one rare letter shows a trace of it there too. */
  private static final String RARE = "𓂀𓂀";

  private static final String SECRET = "my diagnosis " + RARE + RARE;
  private static final ChatRecord OTHER =
      new ChatRecord("chat-2", new ChatIds("stored-2", "live-2"), "Shopping", true, NOON);

  private Path file;

  @BeforeEach
  void nameTheFile(@TempDir Path folder) {
    file = folder.resolve("wakeline.db");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aDeletedChatLeavesNoTraceAndTheOthersStaySearchable(int seed) throws IOException {
    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      fill(open, new Random(seed));
      assertThat(filesWithTraces()).isNotEmpty();

      OpenStore.<String>committed(done -> open.store().deleteChat(CHAT.id(), done));

      List<SearchHit> hits =
          OpenStore.committed(done -> open.store().search(SearchQuery.of("apples"), 99, done));
      assertThat(hits).hasSize(30);
      assertThat(filesWithTraces()).isEmpty();
    }
  }

  @Test
  void soDoTheChatsOfARemovedConnection() throws IOException {
    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      fill(open, new Random(1));
      open.database().await(sql -> sql.update("DELETE FROM connection"));
    }

    assertThat(filesWithTraces()).isEmpty();
  }

  @Test
  void aDeletionWhoseProcessDiedIsErasedAtTheNextLaunch() throws IOException, SQLException {
    try (OpenStore open = OpenStore.at(file, ProcessKind.WINDOW)) {
      fill(open, new Random(1));
    }
    runWithoutWakeline("PRAGMA foreign_keys = ON; DELETE FROM chat WHERE id = 'chat-1'");
    assertThat(filesWithTraces()).isNotEmpty();

    Database.open(file).close();

    assertThat(filesWithTraces()).isEmpty();
  }

  @Test
  void theUpgradeErasesWhatFormatTwoLeftOfDeletedChats() throws IOException, SQLException {
    try (InputStream fixture = getClass().getResourceAsStream("format-2.db")) {
      Files.copy(fixture, file);
    }
    runWithoutWakeline(
        """
        INSERT INTO entry (id, connection_id, chat_id, position, kind, name, text)
        VALUES (99, 'home', 'chat-1', 99, 'prompt', '', '%s');
        INSERT INTO entry_index (rowid, text) SELECT id, text FROM entry WHERE id = 99;
        DELETE FROM entry WHERE id = 99;
        """
            .formatted(SECRET));
    assertThat(filesWithTraces()).isNotEmpty();

    Database.open(file).close();

    assertThat(filesWithTraces()).isEmpty();
  }

  /** Two chats grow in turn, so that they share pages and SQLite moves their rows about. */
  private static void fill(OpenStore open, Random random) throws IOException {
    SqliteChatStore store = open.store();
    List<Entry> secrets = new ArrayList<>();
    List<Entry> shopping = new ArrayList<>();
    var titled = new ChatRecord(CHAT.id(), CHAT.ids(), SECRET, true, NOON);
    for (int turn = 0; turn < 30; turn++) {
      secrets.add(new Entry.Prompt(SECRET.repeat(1 + random.nextInt(200))));
      store.saveHistory(titled, History.EMPTY, TestHistories.history(List.copyOf(secrets)));
      shopping.add(new Entry.Prompt("apples ".repeat(1 + random.nextInt(200))));
      store.saveHistory(OTHER, History.EMPTY, TestHistories.history(List.copyOf(shopping)));
    }
    store.saveListing(List.of(new ListedChat(CHAT.ids().stored(), SECRET, NOON)), List.of());
    open.enqueue(waiting("m", SECRET));
    OpenStore.<String>committed(done -> store.saveDraft(titled, SECRET, done));
    byte[] content = SECRET.getBytes(UTF_8);
    var attachment = new Attachment("a", SECRET, "text/plain", content.length, "");
    OpenStore.<Attachment>committed(done -> store.attach(CHAT.id(), attachment, content, done));
  }

  private void runWithoutWakeline(String script) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }

  private List<Path> filesWithTraces() throws IOException {
    String trace = new String(RARE.getBytes(UTF_8), ISO_8859_1);
    List<Path> found = new ArrayList<>();
    for (Path each : List.of(file, file.resolveSibling("wakeline.db-wal"))) {
      if (Files.exists(each) && Files.readString(each, ISO_8859_1).contains(trace)) {
        found.add(each.getFileName());
      }
    }
    return found;
  }
}
