package wakeline.ui.chat.list;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import wakeline.chat.ChatSearch;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.store.StoreResult;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Texts;

/** Searches as the user types: this computer at once, and the gateways when the typing pauses. */
final class SearchViewModel {
  private static final Duration TYPING_PAUSE = Duration.ofMillis(400);
  private static final String HELP =
      "Finds words in titles and messages, on this computer and on the gateway.";

  /** A hit, with the name of its gateway if several were searched. */
  record Result(String connectionId, String gatewayName, SearchHit hit) {}

  private final Supplier<List<SearchTarget>> targets;
  private final FxBridge bridge;
  private final ObservableList<Result> results = FXCollections.observableArrayList();
  private final StringProperty summary = new SimpleStringProperty(HELP);
  private final StringProperty coverage = new SimpleStringProperty("");
  private Search latest = new Search(SearchQuery.of(""), List.of());

  /** One search of the disk runs at a time, so that typing cannot queue them up. */
  private boolean readingDisk;

  /** The gateway on screen must come first. */
  SearchViewModel(Supplier<List<SearchTarget>> targets, FxBridge bridge) {
    this.targets = targets;
    this.bridge = bridge;
  }

  /** Later hits are added at the end, so that none moves under the pointer. */
  ObservableList<Result> results() {
    return results;
  }

  ObservableValue<String> summary() {
    return summary;
  }

  /** Says what could not be searched, and is empty if everything was. */
  ObservableValue<String> coverage() {
    return coverage;
  }

  SearchQuery query() {
    return latest.query;
  }

  boolean hasSeveralGateways() {
    return targets.get().size() > 1;
  }

  void search(String typed, boolean allGateways) {
    latest.calls.forEach(Cancellable::cancel);
    latest =
        new Search(
            SearchQuery.of(typed),
            targets.get().stream().limit(allGateways ? Long.MAX_VALUE : 1).toList());
    if (!readingDisk) {
      latest.searchHere(0);
    }
  }

  private final class Search {
    private final SearchQuery query;
    private final List<SearchTarget> gateways;
    private final List<Result> local = new ArrayList<>();
    private final List<Cancellable> calls = new ArrayList<>();
    private final List<String> gaps = new ArrayList<>();
    private int awaited;
    private boolean capped;

    Search(SearchQuery query, List<SearchTarget> gateways) {
      this.query = query;
      this.gateways = gateways;
    }

    void searchHere(int index) {
      readingDisk = index < gateways.size();
      if (!readingDisk) {
        results.setAll(local);
        awaited = query.isEmpty() ? 0 : gateways.size();
        describe();
        bridge.schedule(TYPING_PAUSE, this::searchGateways);
        return;
      }
      SearchTarget target = gateways.get(index);
      target
          .search()
          .searchHere(
              query,
              bridge.onFxThread(
                  found -> {
                    switch (found) {
                      case StoreResult.Failed(String reason) -> gaps.add(reason);
                      case StoreResult.Ok(ChatSearch.Hits hits) -> local.addAll(take(target, hits));
                    }
                    latest.searchHere(isLatest() ? index + 1 : 0);
                  }));
    }

    private void searchGateways() {
      if (isLatest() && !query.isEmpty()) {
        gateways.forEach(
            target ->
                calls.add(
                    target
                        .search()
                        .searchGateway(
                            query, bridge.onFxThread(found -> onGateway(target, found)))));
      }
    }

    private void onGateway(SearchTarget target, CallResult<ChatSearch.Hits> found) {
      if (!isLatest()) {
        return;
      }
      if (found instanceof CallResult.Ok(ChatSearch.Hits hits)) {
        results.addAll(take(target, hits).stream().filter(this::addsSomething).toList());
        awaited--;
        describe();
      } else {
        target
            .search()
            .countIncomplete(
                bridge.onFxThread(
                    count -> {
                      gaps.add(
                          "“%s” was not searched. %s %s"
                              .formatted(target.name(), found.problem(), missing(count)));
                      awaited--;
                      describe();
                    }));
      }
    }

    /** The gateway gives one passage of a chat, which is of no use beside that chat's own hits. */
    private boolean addsSomething(Result remote) {
      return local.stream()
          .noneMatch(
              it ->
                  it.connectionId().equals(remote.connectionId())
                      && it.hit().chatId().equals(remote.hit().chatId())
                      && (it.hit().place() instanceof SearchHit.AtPosition
                          || remote.hit().match().isEmpty()));
    }

    private List<Result> take(SearchTarget target, ChatSearch.Hits hits) {
      capped |= hits.capped();
      return hits.all().stream()
          .map(
              hit ->
                  new Result(target.connectionId(), gateways.size() > 1 ? target.name() : "", hit))
          .toList();
    }

    private void describe() {
      if (isLatest()) {
        summary.set(
            query.isEmpty()
                ? HELP
                : count()
                    + (awaited > 0
                        ? " Asking the gateway…"
                        : capped ? " There may be more, so add a word." : ""));
        coverage.set(String.join("\n", gaps));
      }
    }

    private String count() {
      if (results.isEmpty()) {
        return awaited == 0 && gaps.isEmpty()
            ? "Nothing found."
            : "Nothing found on this computer.";
      }
      return Texts.count(results.size(), "result") + ".";
    }

    private boolean isLatest() {
      return equals(latest);
    }
  }

  private static String missing(StoreResult<Integer> count) {
    return count instanceof StoreResult.Ok(Integer chats) && chats > 0
        ? "This computer lacks messages of " + Texts.count(chats, "chat") + " there."
        : "Wakeline searched only the copy on this computer.";
  }
}
