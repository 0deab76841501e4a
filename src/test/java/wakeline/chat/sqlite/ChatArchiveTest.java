package wakeline.chat.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.chat.sqlite.OpenStore.CHAT;
import static wakeline.chat.sqlite.OpenStore.NOON;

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
import wakeline.chat.ChatSearch;
import wakeline.chat.archive.ChatArchive;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.TestHistories;
import wakeline.chat.model.Todo;
import wakeline.chat.model.Usage;
import wakeline.chat.port.ChatStore;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;

class ChatArchiveTest {
  private static final List<Entry> RICH =
      List.of(
          new Entry.Prompt("Plan it"),
          new Entry.Reasoning("First this.\n\nThen that.", Duration.ofMillis(1200)),
          new Entry.Tool(
              "1",
              "todo",
              "",
              false,
              "",
              "",
              false,
              Duration.ZERO,
              List.of(
                  new Todo("Pack\nup", Todo.State.COMPLETED),
                  new Todo("Go", Todo.State.IN_PROGRESS))),
          new Entry.Tool(
              "2",
              "terminal",
              "cat",
              false,
              "command: cat",
              "```\nno",
              true,
              Duration.ofMillis(40),
              List.of()),
          new Entry.Reply("Stopped in\n```sh\nls"),
          new Entry.Prompt("Again"));

  @TempDir private Path folder;
  private OpenStore open;

  @BeforeEach
  void open() throws IOException {
    open = OpenStore.at(folder.resolve("wakeline.db"), ProcessKind.WINDOW);
  }

  @AfterEach
  void close() {
    open.close();
  }

  private void save(String... replies) {
    open.store()
        .saveHistory(
            CHAT,
            History.EMPTY,
            TestHistories.history(Stream.of(replies).<Entry>map(Entry.Reply::new).toList()));
  }

  @Test
  void aChatIsIncompleteWhileItIsOnlyListedOrHasAGap() throws IOException {
    open.store()
        .saveListing(
            List.of(
                new ListedChat("stored-1", "", OpenStore.NOON),
                new ListedChat("other", "", OpenStore.NOON)),
            List.of());
    assertThat(OpenStore.<Integer>committed(open.store()::countIncomplete)).isEqualTo(2);

    var withGap = TestHistories.history(List.of(new Entry.Gap("9"), new Entry.Reply("last")));
    open.store().saveHistory(CHAT, History.EMPTY, withGap);
    assertThat(OpenStore.<Integer>committed(open.store()::countIncomplete)).isEqualTo(2);

    open.store()
        .saveHistory(
            CHAT,
            withGap,
            TestHistories.history(List.of(new Entry.Prompt("first"), new Entry.Reply("last"))));
    assertThat(OpenStore.<Integer>committed(open.store()::countIncomplete)).isOne();
  }

  @Test
  void anExportPutsWhatTheGatewayAddedUnderNeitherSpeakerAndMarksAGap() throws IOException {
    List<Entry> entries =
        List.of(
            new Entry.Gap("9"),
            new Entry.Reply("One"),
            new Entry.Notice("Job", "Run it."),
            new Entry.Reply("Two"));
    open.store().saveHistory(CHAT, History.EMPTY, TestHistories.history(entries));
    var archive = new ChatArchive(Runnable::run, open.store());

    Path file =
        OpenStore.committed(done -> archive.export(CHAT.id(), "T", folder.resolve("t.md"), done));

    assertThat(file)
        .content()
        .containsSubsequence(
            "## Notice",
            "not on this computer",
            "## Hermes",
            "One",
            "## Notice",
            "Run it.",
            "## Hermes",
            "Two");
  }

  private List<SearchHit> search(String typed) throws IOException {
    SearchQuery query = SearchQuery.of(typed);
    return query.isEmpty()
        ? List.of()
        : OpenStore.committed(done -> open.store().search(query, ChatSearch.MAX_HITS, done));
  }

  private List<Integer> positions(String typed) throws IOException {
    return search(typed).stream()
        .map(hit -> ((SearchHit.AtPosition) hit.place()).position())
        .toList();
  }

  private HistorySlice page(int before, int limit) throws IOException {
    return OpenStore.committed(done -> open.store().loadPage(CHAT.id(), before, limit, done));
  }

  private Path export(Path file) throws IOException {
    var archive = new ChatArchive(Runnable::run, open.store());
    return OpenStore.committed(done -> archive.export(CHAT.id(), "Plans", file, done));
  }

  @Test
  void everyKindOfEntryAndTheUsageAreReadBackInPages() throws IOException {
    var usage = new Usage(10, 100, 30, 0.25);
    open.store().saveHistory(CHAT, History.EMPTY, TestHistories.history(RICH));
    open.store().saveUsage(CHAT.id(), usage);

    List<HistoryRow> rows = TestHistories.rows(RICH);
    assertThat(page(ChatStore.END, 4))
        .extracting(HistorySlice::history, HistorySlice::reachesStart, HistorySlice::usage)
        .containsExactly(new History(2, rows.subList(2, 6)), false, usage);
    assertThat(page(2, 4))
        .extracting(HistorySlice::history, HistorySlice::reachesStart)
        .containsExactly(new History(0, rows.subList(0, 2)), true);
  }

  @Test
  void allTermsMustOccurInAnyCaseAndWithOrWithoutAccents() throws IOException {
    save("The Café opens late", "late trains", "Привет, ЁЖ", "opens the cafeteria");

    assertThat(positions("CAFE")).containsExactly(3, 0);
    assertThat(positions("late café")).containsExactly(0);
    assertThat(positions("\"opens the\"")).containsExactly(3);
    assertThat(positions("привет ёж")).containsExactly(2);
    assertThat(search("cafe late"))
        .containsExactly(
            new SearchHit(
                CHAT.id(), "Plans", new SearchHit.AtPosition(0), "The ", "Café", " opens late"));
  }

  @Test
  void wordsWithoutSpacesAreFoundAtAnyLength() throws IOException {
    save("今天的天气很好", "東京タワーへ行く", "안녕하세요 🚀");

    for (String typed : List.of("天", "天气", "天气很好", "今天 很好")) {
      assertThat(positions(typed)).as(typed).containsExactly(0);
    }
    assertThat(positions("タワー 東京")).containsExactly(1);
    assertThat(positions("하세 🚀")).containsExactly(2);
  }

  @Test
  void noCharacterIsAnOperator() throws IOException {
    List<String> odd =
        List.of("*", "?", "[", "]", "%", "_", "'", "a-b", "x:y", "(", "^", "NEAR", "\\");
    save(odd.toArray(String[]::new));

    for (String typed : odd) {
      assertThat(positions(typed)).as(typed).containsExactly(odd.indexOf(typed));
    }
    for (String typed :
        List.of("", " \t", "\"", "\"\"", "\0", "zzz OR NEAR", "q".repeat(100_000))) {
      assertThat(search(typed)).isEmpty();
    }
  }

  @Test
  void aSearchSpansChatsButNotConnectionsAndForgetsWhatIsGone() throws IOException {
    var second = new ChatRecord("chat-2", ChatIds.NONE, "Second", true, NOON);
    save("needle", "needle");
    save("needle", "rewritten");
    open.store()
        .saveHistory(
            second, History.EMPTY, TestHistories.history(List.of(new Entry.Prompt("a needle"))));
    OpenStore.of(open.database(), "work", ProcessKind.WINDOW)
        .store()
        .saveHistory(
            CHAT, History.EMPTY, TestHistories.history(List.of(new Entry.Reply("needle"))));
    assertThat(search("needle")).map(SearchHit::chatTitle).containsExactly("Second", "Plans");
    assertThat(search("ne")).hasSize(2);

    open.database().await(sql -> sql.update("DELETE FROM chat"));
    List<Integer> indexed =
        open.database()
            .await(
                sql -> sql.query("SELECT rowid FROM entry_index('needle')", row -> row.getInt(1)));
    assertThat(indexed).isEmpty();
  }

  @Test
  void theRowsOfFormatOneAreSearchable() throws IOException {
    open.close();
    Path file = folder.resolve("old.db");
    try (InputStream fixture = getClass().getResourceAsStream("format-1.db")) {
      Files.copy(fixture, file);
    }
    open = OpenStore.at(file, ProcessKind.WINDOW);

    assertThat(positions("grüß")).containsExactly(3);
  }

  @Test
  void anExportIsMarkdownInWhichNoEntrySwallowsTheNext() throws IOException {
    open.store().saveHistory(CHAT, History.EMPTY, TestHistories.history(RICH));
    Path file = Files.writeString(folder.resolve("my chat é.md"), "older and longer ".repeat(99));

    assertThat(Files.readString(export(file)))
        .isEqualTo(
            """
            # Plans

            ## You

            Plan it

            ## Hermes

            > **Reasoning**
            >
            > First this.
            >
            > Then that.

            **Tool: todo**

            - [x] Pack up
            - [ ] Go (in progress)

            **Tool: terminal** (failed)

            ```
            command: cat
            ```

            ````
            ```
            no
            ````

            Stopped in
            ```sh
            ls
            ```

            ## You

            Again
            """);
  }

  @Test
  void aToolCallIsFoundByItsArgumentsAndItsResult() throws IOException {
    open.store().saveHistory(CHAT, History.EMPTY, TestHistories.history(RICH));

    assertThat(positions("command")).containsExactly(3);
    assertThat(search("cat no"))
        .singleElement()
        .extracting(SearchHit::after)
        .asString()
        .endsWith("no");
  }

  @Test
  void anOpenHtmlCommentDoesNotHideTheRestOfAnExport() throws IOException {
    save("<!-- never closed", "<b>Seen</b>");

    assertThat(export(folder.resolve("a.md")))
        .content()
        .endsWith("```\n<!-- never closed\n```\n\n<b>Seen</b>\n");
  }

  @Test
  void anExportThatFailsSaysWhyAndLeavesNothing() throws IOException {
    Path out = Files.createDirectories(folder.resolve("out/taken")).getParent();
    assertThatThrownBy(() -> export(out.resolve("a.md"))).hasMessageContaining("no messages");

    save("half a pair \ud83d");
    assertThatThrownBy(() -> export(out.resolve("missing/a.md")))
        .hasMessageEndingWith("a.md: its folder does not exist.");
    assertThatThrownBy(() -> export(out.resolve("taken"))).hasMessageStartingWith("Cannot write");
    assertThat(out.toFile().list()).containsExactly("taken");
  }
}
