package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import wakeline.chat.model.ChatListPage;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.ListedChat;
import wakeline.chat.port.ChatDirectory;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.search.RemoteHits;
import wakeline.chat.search.SearchQuery;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatListParser;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.chat.common.RestSearch;
import wakeline.hermes.chat.history.HistoryReader;
import wakeline.hermes.wire.Dialect;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/**
 * Lists the chats of {@code hermes serve}. Only its REST route has times of use, pins and archived
 * chats, and only its socket is compressed.
 */
record ServeDirectory(ServeClient client) implements ChatDirectory {
  private static final int NEWEST = 5;

  /** Later versions refuse a higher limit. */
  private static final int MAX_LIMIT = 100;

  @Override
  public List<Scope> scopes() {
    return List.of(Scope.CHATS, Scope.JOBS);
  }

  @Override
  public boolean announcesChanges() {
    return !isOld();
  }

  /**
   * A cursor is the offset of the last row that was seen, and its id. That row is fetched again.
   */
  @Override
  public Cancellable page(
      Scope scope, String cursor, int limit, Consumer<CallResult<ChatListPage>> callback) {
    String[] position = cursor.split(" ", 2);
    int offset = cursor.equals(ChatListPage.FIRST) ? 0 : Integer.parseInt(position[0]);
    Optional<String> overlap = Stream.of(position).skip(1).findFirst();
    int size = Math.min(limit, MAX_LIMIT);
    String filter =
        scope == Scope.JOBS
            ? "source=cron"
            : "exclude_sources=cron," + ChatListParser.INTERNAL_SOURCES;
    return get(
        "archived=include&%s&offset=%s&limit=%s".formatted(filter, offset, size),
        reply -> parsePage(reply, offset, size, overlap),
        callback);
  }

  private Cancellable get(
      String query,
      Function<JsonNode, ChatListPage> parser,
      Consumer<CallResult<ChatListPage>> callback) {
    return client
        .reader()
        .get(
            "/api/sessions?order=recent&" + query,
            _ -> {},
            CallResults.chain(
                callback,
                reply -> {
                  // An empty list would be taken to mean that every chat has been deleted.
                  boolean usable =
                      reply.path("sessions").isArray() && reply.path("storage").isEmpty();
                  callback.accept(
                      usable
                          ? new CallResult.Ok<>(parser.apply(reply))
                          : new CallResult.Failed<>(
                              "The gateway cannot read its own store of chats."));
                }));
  }

  private static ChatListPage parsePage(
      JsonNode reply, int offset, int limit, Optional<String> overlap) {
    List<ListedChat> rows = ChatListParser.listing(reply.path("sessions").valueStream());
    // The pinned chats that lie outside the page follow it.
    List<ListedChat> page = rows.subList(0, Math.min(limit, rows.size()));
    OptionalInt total =
        reply.path("total").isInt()
            ? OptionalInt.of(reply.path("total").asInt())
            : OptionalInt.empty();
    ChatListPage.Next next;
    if (overlap.isPresent()
        && page.stream().map(ListedChat::storedId).noneMatch(overlap.get()::equals)) {
      next = new ChatListPage.Moved();
    } else if (page.size() < limit || offset >= total.orElse(Integer.MAX_VALUE)) {
      next = new ChatListPage.End();
    } else {
      next = new ChatListPage.More((offset + limit - 1) + " " + page.getLast().storedId());
    }
    return new ChatListPage(
        page,
        rows.subList(page.size(), rows.size()),
        page.reversed().stream().findFirst().map(ListedChat::activeAt),
        total,
        next);
  }

  @Override
  public void newest(Consumer<CallResult<ChatListPage>> callback) {
    ChatSocket socket = client.socket();
    if (isOld() && socket.hasNamedProfile()) {
      // On its socket, Hermes 0.19 lists its own profile's chats whatever the name.
      get(
          "limit=1&exclude_sources=" + ChatListParser.INTERNAL_SOURCES,
          reply -> parsePage(reply, 0, 1, Optional.empty()),
          callback);
    } else {
      socket.call(
          "session.list",
          socket.withProfile(Json.object().put("limit", NEWEST)),
          CallResults.parsing(ServeDirectory::parseNewest, callback));
    }
  }

  private static ChatListPage parseNewest(JsonNode reply) {
    List<ListedChat> rows = ChatListParser.listing(reply.path("sessions").valueStream());
    return new ChatListPage(
        rows.stream().filter(it -> !ChatListParser.isInternal(it)).toList(),
        List.of(),
        Optional.empty(),
        OptionalInt.empty(),
        rows.size() < NEWEST ? new ChatListPage.End() : new ChatListPage.Truncated());
  }

  @Override
  public void lastRows(ListedChat chat, Consumer<RemoteChat.PageResult> callback) {
    var history = new HistoryReader(client.reader(), client.socket().loop(), !isOld());
    history.suggestCount(chat.messageCount());
    history.fetchPage(chat.storedId(), HistoryPage.NEWEST, 1, _ -> {}, callback);
  }

  @Override
  public Cancellable search(SearchQuery query, Consumer<CallResult<RemoteHits>> callback) {
    return RestSearch.start(client.reader(), client.socket().dialect(), query, callback);
  }

  @Override
  public boolean keepsPins() {
    return !isOld();
  }

  @Override
  public void setPinned(String storedId, boolean pinned, Consumer<CallResult<Boolean>> callback) {
    patch(storedId, Json.object().put("pinned", pinned), callback);
  }

  @Override
  public void setArchived(
      String storedId, boolean archived, Consumer<CallResult<Boolean>> callback) {
    patch(storedId, Json.object().put("archived", archived), callback);
  }

  private void patch(String storedId, ObjectNode fields, Consumer<CallResult<Boolean>> callback) {
    client
        .rest()
        .ifPresentOrElse(
            rest -> rest.patchChat(storedId, client.socket().withProfile(fields), callback),
            () ->
                client
                    .socket()
                    .deferred(callback)
                    .accept(new CallResult.Failed<>("This connection can only read.")));
  }

  private boolean isOld() {
    return client.socket().dialect() == Dialect.OLD;
  }
}
