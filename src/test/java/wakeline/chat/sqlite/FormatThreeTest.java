package wakeline.chat.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.chat.sqlite.OpenStore.NOON;
import static wakeline.chat.sqlite.OpenStore.waiting;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.HistoryRow.Mark;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.TestHistories;
import wakeline.chat.port.ChatStore;
import wakeline.chat.port.ChatStore.ChatExtras;
import wakeline.chat.port.ChatStore.SavedChat;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.gateway.SavedConnection;
import wakeline.store.Database;
import wakeline.watchdog.pending.SettingsDraftStore.Edit;
import wakeline.watchdog.pending.SqliteSettingsDraftStore;

/**
 * The fixture is what format 3 put on disk, and is never regenerated. It holds all that the format
 * 2 fixture holds, and a second connection that uses what format 3 added.
 */
class FormatThreeTest extends FormatTwoTest {
  static final int ADDRESS_VERSION = 2;
  static final ChatRecord ALLOWED =
      new ChatRecord("allowed", new ChatIds("s-1", "l-1"), "Clean up", true, NOON);
  static final ChatRecord PROMPTED =
      new ChatRecord("prompted", new ChatIds("s-2", "l-2"), "Grüße 👋", true, NOON.plusSeconds(1));
  static final List<Edit> EDITS =
      List.of(new Edit("a.limit", "12", false), new Edit("b.limit", "", true));

  static final History REPLICA =
      new History(
          -1,
          List.of(
              TestHistories.gap("cursor"),
              new HistoryRow(5, NOON, new Entry.Compaction("so far"), Mark.NONE, ""),
              new HistoryRow(6, NOON, new Entry.Notice("Job", "preamble"), Mark.STARTED, "s-6"),
              new HistoryRow(7, NOON, new Entry.Reply("done"), Mark.ANSWERED, "")));

  /** There is one message in each state. */
  static final List<OutboxMessage> MESSAGES =
      Stream.of(State.values())
          .map(
              state ->
                  waiting(state.key(), "text " + state.key())
                      .sending(HistoryPosition.counted(3, "before"), "l-2", "id-" + state.key())
                      .withState(state, "why"))
          .toList();

  @Override
  String fixture() {
    return "format-3.db";
  }

  int format() {
    return 3;
  }

  @Test
  void theFixtureIsOfItsFormat() throws IOException {
    try (InputStream in = getClass().getResourceAsStream(fixture())) {
      // SQLite's header has the user version at this offset.
      assertThat(ByteBuffer.wrap(in.readAllBytes()).getInt(60)).isEqualTo(format());
    }
    assertThat(open.database().damageReport()).isEmpty();
  }

  @Test
  void lostCallsAndMessagesOfEveryStateOpenWhole() throws IOException {
    assertThat(work(ADDRESS_VERSION).load().chats())
        .containsExactly(
            new SavedChat(ALLOWED, "a draft", List.of(), with(LostCall.allow("l-1", "call-1"))),
            new SavedChat(PROMPTED, "", MESSAGES, with(LostCall.prompt("l-2"))));
  }

  @Test
  void aHistoryOpensWithItsGapIdsAndMarks() throws IOException {
    ChatStore store = work(ADDRESS_VERSION).store();
    HistorySlice saved =
        OpenStore.committed(done -> store.loadPage(ALLOWED.id(), ChatStore.END, 9, done));

    assertThat(saved.history()).isEqualTo(REPLICA);
  }

  @Test
  void aMessageRemembersTheAddressThatItWasWrittenFor() throws IOException {
    assertThat(work(ADDRESS_VERSION + 1).outbox().getFirst())
        .extracting(OutboxMessage::id, OutboxMessage::state)
        .containsExactly("waiting", State.HELD);
  }

  @Test
  void aConnectionOpensWholeWithItsUnsavedSettings() throws IOException {
    SavedConnection work = new SavedConnectionStore(open.database()).findById("work").orElseThrow();
    assertThat(work.addressVersion()).isEqualTo(ADDRESS_VERSION);
    assertThat(work.security().plainHttp()).containsExactly("hermes.example.com:9119");
    assertThat(
            OpenStore.<List<Edit>>committed(
                new SqliteSettingsDraftStore(open.database(), "work")::load))
        .containsExactlyInAnyOrderElementsOf(EDITS);
  }

  OpenStore work(int addressVersion) {
    Database database = open.database();
    return new OpenStore(
        database,
        new SqliteChatStore(database, Runnable::run, "work", addressVersion, ProcessKind.WINDOW));
  }

  private static ChatExtras with(LostCall call) {
    return new ChatExtras(List.of(), List.of(), false, Optional.of(call));
  }
}
