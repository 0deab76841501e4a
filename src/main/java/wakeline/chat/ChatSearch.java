package wakeline.chat;

import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.ListedChat;
import wakeline.chat.port.ChatContext;
import wakeline.chat.search.RemoteHits;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.view.ChatListState.Row;
import wakeline.io.CodePoints;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.store.StoreResult;

/**
 * Searches one connection's chats, here and on the gateway. Any thread may call; the work and the
 * callbacks happen on the loop.
 */
public final class ChatSearch {
  /** A search on this computer stops at this many messages, and at as many titles. */
  public static final int MAX_HITS = 200;

  private static final int MAX_TITLE_LENGTH = 60;

  /** The hits of one search, and whether it stopped at its limit. */
  public record Hits(List<SearchHit> all, boolean capped) {}

  private final ChatContext context;
  private final ChatList list;

  ChatSearch(ChatContext context, ChatList list) {
    this.context = context;
    this.list = list;
  }

  /** Reports the titles that match, and then the messages, the most recently saved first. */
  public void searchHere(SearchQuery query, Consumer<StoreResult<Hits>> done) {
    context
        .loop()
        .execute(
            () -> {
              if (query.isEmpty()) {
                done.accept(new StoreResult.Ok<>(new Hits(List.of(), false)));
                return;
              }
              List<SearchHit> titles = inTitles(query);
              context
                  .store()
                  .search(
                      query,
                      MAX_HITS,
                      result ->
                          done.accept(
                              switch (result) {
                                case StoreResult.Failed(String reason) ->
                                    new StoreResult.Failed<>(reason);
                                case StoreResult.Ok(List<SearchHit> messages) ->
                                    new StoreResult.Ok<>(
                                        new Hits(
                                            Stream.concat(titles.stream(), messages.stream())
                                                .toList(),
                                            titles.size() == MAX_HITS
                                                || messages.size() == MAX_HITS));
                              }));
            });
  }

  /** Job runs share their job's name, so they come last. */
  private List<SearchHit> inTitles(SearchQuery query) {
    return list.listState().get().rows().stream()
        .filter(row -> query.matches(row.title()))
        .sorted(Comparator.comparing((Row row) -> row.origin().kind() == ChatOrigin.Kind.JOB))
        .limit(MAX_HITS)
        .map(
            row -> SearchHit.in(row.title(), query, row.id(), row.title(), new SearchHit.InTitle()))
        .toList();
  }

  /**
   * Counts the chats whose messages a search on this computer covers only in part, or not at all.
   */
  public void countIncomplete(Consumer<StoreResult<Integer>> done) {
    context.loop().execute(() -> context.store().countIncomplete(done));
  }

  /** Reports one hit for each chat. A search that is cancelled reports nothing. */
  public Cancellable searchGateway(SearchQuery query, Consumer<CallResult<Hits>> done) {
    var call = new AtomicReference<>(Cancellable.NONE);
    context
        .loop()
        .execute(
            () -> {
              if (list.isLinked()) {
                call.set(
                    context
                        .gateway()
                        .directory()
                        .search(
                            query,
                            result ->
                                done.accept(
                                    result.map(
                                        found ->
                                            new Hits(
                                                found.hits().stream()
                                                    .map(it -> toHit(it, query))
                                                    .toList(),
                                                found.capped())))));
              } else {
                done.accept(new CallResult.NeverSent<>());
              }
            });
    return () -> context.loop().execute(() -> call.getAndSet(Cancellable.NONE).cancel());
  }

  /** A chat that the list has not reached yet is added to it, so that the hit can be opened. */
  private SearchHit toHit(RemoteHits.Hit hit, SearchQuery query) {
    ListedChat found = hit.chat();
    ListedChat chat =
        list.watcher()
            .replica()
            .find(found.storedId())
            .orElseGet(
                () -> {
                  ListedChat titled =
                      found.title().isEmpty()
                          ? found.withTitle(CodePoints.truncate(hit.passage(), MAX_TITLE_LENGTH))
                          : found;
                  list.watcher().listSync().amend(titled);
                  return titled;
                });
    return SearchHit.in(
        hit.passage(),
        query,
        list.localId(chat.storedId()),
        chat.title(),
        new SearchHit.InPassage(hit.passage()));
  }

  /**
   * Fetches the open chat back to a passage that the gateway has found, and reports its position.
   */
  public void locate(
      String chatId, String passage, SearchQuery query, Consumer<StoreResult<Integer>> done) {
    // The gateway searches a tool's raw result, which is shown in another form.
    Predicate<HistoryRow> hasTerms = row -> query.matches(searchedText(row.entry()));
    String words = oneLine(passage);
    Predicate<HistoryRow> hasPassage =
        row ->
            row.entry() instanceof Entry.Tool
                ? hasTerms.test(row)
                : oneLine(searchedText(row.entry())).contains(words);
    context
        .loop()
        .execute(
            () ->
                list.findOrAddListed(chatId)
                    .ifPresent(
                        chat ->
                            chat.sync()
                                .loader()
                                .readBackTo(
                                    hasPassage,
                                    error -> {
                                      History history = chat.cache().history();
                                      int index = History.lastIndex(history.rows(), hasPassage);
                                      index =
                                          index >= 0
                                              ? index
                                              : History.lastIndex(history.rows(), hasTerms);
                                      chat.reply(
                                          done,
                                          index >= 0
                                              ? new StoreResult.Ok<>(history.first() + index)
                                              : new StoreResult.Failed<>(
                                                  error.orElse(
                                                      "The match is in the title, or in text that the chat does not show.")));
                                    })));
  }

  private static String searchedText(Entry entry) {
    return switch (entry) {
      case Entry.Prompt(String text, _) -> text;
      case Entry.Reply(String text) -> text;
      case Entry.Note(String text) -> text;
      case Entry.Notice it -> it.text();
      case Entry.Compaction(String summary) -> summary;
      case Entry.Tool tool -> tool.arguments() + "\n" + tool.result();
      case Entry.Reasoning _, Entry.Gap _ -> "";
    };
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\s+", " ").strip();
  }
}
