package wakeline.chat.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.chat.model.TestHistories.gap;
import static wakeline.chat.sqlite.OpenStore.CHAT;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.HistoryRow.Mark;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TestHistories;
import wakeline.chat.port.ChatStore;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;

class SavedHistoryTest {
  private OpenStore open;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    open = OpenStore.at(folder.resolve("wakeline.db"), ProcessKind.WINDOW);
    open.store().saveChat(CHAT);
  }

  @AfterEach
  void close() {
    open.close();
  }

  private static HistoryRow reply(int id) {
    Instant at = OpenStore.NOON.plusNanos(id * 1_001L);
    return new HistoryRow(id, at, new Entry.Reply("word" + id), Mark.ANSWERED, "s" + id);
  }

  /** Returns how many rows were written. */
  private int save(History before, History after) throws IOException {
    int written =
        open.database().await(sql -> new EntryTable("home", CHAT.id()).replace(sql, before, after));
    HistorySlice saved =
        OpenStore.committed(done -> open.store().loadPage(CHAT.id(), ChatStore.END, 99, done));
    assertThat(saved.history()).isEqualTo(after);
    return written;
  }

  private List<Integer> positionsOf(String word) throws IOException {
    List<SearchHit> hits =
        OpenStore.committed(done -> open.store().search(SearchQuery.of(word), 9, done));
    return hits.stream().map(hit -> ((SearchHit.AtPosition) hit.place()).position()).toList();
  }

  @Test
  void onlyTheRowsThatDifferAreWrittenAndSearchFollowsTheirPositions() throws IOException {
    var tail = new History(0, List.of(gap("a"), reply(3), gap("b"), reply(7), reply(8)));
    var filled =
        new History(-1, List.of(gap("a"), reply(3), reply(4), reply(5), reply(7), reply(8)));
    var whole =
        new History(
            -2, List.of(reply(1), reply(2), reply(3), reply(4), reply(5), reply(7), reply(8)));
    var undone = new History(-2, whole.rows().subList(0, 6));

    assertThat(
            List.of(
                save(History.EMPTY, tail),
                save(tail, filled),
                save(filled, whole),
                save(whole, undone)))
        .containsExactly(5, 2, 2, 0);
    assertThat(
            List.of(
                positionsOf("word1"),
                positionsOf("word3"),
                positionsOf("word7"),
                positionsOf("word8")))
        .containsExactly(List.of(-2), List.of(0), List.of(3), List.of());
  }

  @Test
  void rowsThatAnotherProcessHasSavedAreReplacedWhole() throws IOException {
    var shared = new History(0, List.of(reply(1), reply(2)));
    save(History.EMPTY, shared);
    save(shared, new History(0, List.of(reply(1), reply(3))));

    assertThat(save(shared, new History(0, List.of(reply(1), reply(2), reply(4))))).isEqualTo(3);
  }

  @Test
  void noticesDividersAndAMessagesPositionAreReadBack() throws IOException {
    History history =
        TestHistories.history(
            List.of(new Entry.Notice("Job", "text"), new Entry.Compaction("so far")));
    save(History.EMPTY, history);
    OutboxMessage sent =
        OpenStore.waiting("a", "go").sending(HistoryPosition.of(history.rows()), "live", "");
    open.enqueue(sent);

    assertThat(open.outbox()).containsExactly(sent);
  }
}
