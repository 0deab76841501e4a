package wakeline.ui.chat.list;

import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import wakeline.chat.archive.ChatArchive;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.store.StoreResult;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Texts;

/** Searches as the user types. One search runs at a time, so that typing cannot queue them up. */
final class SearchViewModel {
  private static final Results NONE =
      new Results(
          SearchQuery.of(""),
          List.of(),
          "Finds words in the messages on this computer, offline too.");

  record Results(SearchQuery query, List<SearchHit> hits, String summary) {}

  private final ChatArchive archive;
  private final FxBridge bridge;
  private final ObjectProperty<Results> results = new SimpleObjectProperty<>(NONE);
  private final StringProperty coverage = new SimpleStringProperty("");
  private SearchQuery latestQuery = NONE.query();
  private boolean searching;

  SearchViewModel(ChatArchive archive, FxBridge bridge) {
    this.archive = archive;
    this.bridge = bridge;
  }

  ObservableValue<Results> results() {
    return results;
  }

  /** Says how much a search leaves out, and is empty if it covers everything. */
  ObservableValue<String> coverage() {
    return coverage;
  }

  void checkCoverage() {
    archive.countIncomplete(
        bridge.onFxThread(
            result ->
                coverage.set(
                    result instanceof StoreResult.Ok(Integer chats) && chats > 0
                        ? "Messages of %s are not on this computer, and are not searched. To fetch them, scroll back in the chat or export it."
                            .formatted(Texts.count(chats, "chat"))
                        : "")));
  }

  void search(String typed) {
    latestQuery = SearchQuery.of(typed);
    if (!searching) {
      start(latestQuery);
    }
  }

  private void start(SearchQuery query) {
    searching = true;
    archive.search(query, bridge.onFxThread(found -> finish(query, found)));
  }

  private void finish(SearchQuery query, StoreResult<List<SearchHit>> found) {
    searching = false;
    if (!query.equals(latestQuery)) {
      start(latestQuery);
      return;
    }
    results.set(
        switch (found) {
          case StoreResult.Failed(String reason) -> new Results(query, List.of(), reason);
          case StoreResult.Ok<?> _ when query.isEmpty() -> NONE;
          case StoreResult.Ok(List<SearchHit> hits) ->
              new Results(query, hits, summary(hits.size()));
        });
  }

  private static String summary(int count) {
    return switch (count) {
      case 0 -> "Nothing found on this computer.";
      case 1 -> "1 message";
      case ChatArchive.MAX_HITS -> "The latest " + count + " messages. Add a word to find others.";
      default -> count + " messages";
    };
  }
}
