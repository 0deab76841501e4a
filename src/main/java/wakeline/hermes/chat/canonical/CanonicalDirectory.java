package wakeline.hermes.chat.canonical;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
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
import wakeline.hermes.rest.RestReader;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/** Lists the chats of the canonical listener. Its stored scope leaves the live chats out. */
record CanonicalDirectory(CanonicalClient client, ChatSocket socket, RestReader reader)
    implements ChatDirectory {
  private static final int NEWEST = 5;

  /** Hermes refuses a higher limit. */
  private static final int MAX_LIMIT = 200;

  @Override
  public List<Scope> scopes() {
    return List.of(Scope.UNARCHIVED);
  }

  @Override
  public boolean announcesChanges() {
    return false;
  }

  @Override
  public Cancellable page(
      Scope scope, String cursor, int limit, Consumer<CallResult<ChatListPage>> callback) {
    var wanted = new AtomicBoolean(true);
    list(
        cursor,
        () -> hasCursors() ? Math.min(limit, MAX_LIMIT) : MAX_LIMIT,
        result -> {
          if (wanted.get()) {
            callback.accept(result);
          }
        });
    return () -> wanted.set(false);
  }

  @Override
  public void newest(Consumer<CallResult<ChatListPage>> callback) {
    list(ChatListPage.FIRST, () -> NEWEST, callback);
  }

  /** The live chats come with every page, since one can join or leave them between two pages. */
  private void list(String cursor, IntSupplier limit, Consumer<CallResult<ChatListPage>> callback) {
    Consumer<CallResult<JsonNode>> onLive =
        CallResults.chain(
            callback,
            live -> {
              int size = limit.getAsInt();
              ObjectNode params = params(size).put("scope", "stored");
              client.callRequired(
                  "session.list",
                  cursor.isEmpty() ? params : params.put("cursor", cursor),
                  result -> callback.accept(result.map(stored -> parsePage(live, stored, size))));
            });
    client.whenDescribed(
        () -> client.callRequired("session.list", params(MAX_LIMIT), onLive), onLive);
  }

  private ObjectNode params(int limit) {
    ObjectNode params = socket.withProfile(Json.object().put("limit", limit));
    return hasTimesOfUse() ? params.put("picker", true) : params;
  }

  private ChatListPage parsePage(JsonNode live, JsonNode stored, int limit) {
    Set<String> ids = new HashSet<>();
    // Hermes stores a chat as it creates it, so those that have had no prompt are left out.
    List<ListedChat> chats =
        ChatListParser.listing(
            Stream.concat(
                    live.path("sessions").valueStream(), stored.path("sessions").valueStream())
                .filter(
                    row ->
                        row.path("message_count").asInt() > 0 || row.path("running").booleanValue())
                .filter(row -> ids.add(Json.text(row, "id"))));
    String cursor = Json.text(stored, "next_cursor");
    ChatListPage.Next next;
    if (hasCursors()) {
      next = cursor.isEmpty() ? new ChatListPage.End() : new ChatListPage.More(cursor);
    } else {
      next =
          stored.path("sessions").size() < limit
              ? new ChatListPage.End()
              : new ChatListPage.Truncated();
    }
    Optional<Instant> oldest =
        ChatListParser.listing(stored.path("sessions").valueStream()).reversed().stream()
            .findFirst()
            .map(ListedChat::activeAt);
    return new ChatListPage(
        chats, List.of(), oldest.filter(_ -> hasTimesOfUse()), OptionalInt.empty(), next);
  }

  @Override
  public void lastRows(ListedChat chat, Consumer<RemoteChat.PageResult> callback) {
    client.chat(_ -> {}).fetchPage(chat.storedId(), HistoryPage.NEWEST, 1, _ -> {}, callback);
  }

  @Override
  public Cancellable search(SearchQuery query, Consumer<CallResult<RemoteHits>> callback) {
    return RestSearch.start(reader, socket.dialect(), query, callback);
  }

  /** Only the rows that have times of use have pins. */
  @Override
  public boolean keepsPins() {
    return hasTimesOfUse();
  }

  @Override
  public void setPinned(String storedId, boolean pinned, Consumer<CallResult<Boolean>> callback) {
    mutate(storedId, "sidebar", Json.object().put("pinned", pinned), callback);
  }

  @Override
  public void setArchived(
      String storedId, boolean archived, Consumer<CallResult<Boolean>> callback) {
    mutate(storedId, "archive", Json.object().put("archived", archived), callback);
  }

  private void mutate(
      String storedId,
      String operation,
      ObjectNode payload,
      Consumer<CallResult<Boolean>> callback) {
    new SessionMutator(socket, storedId)
        .apply(operation, payload, CallResults.parsing(_ -> true, callback));
  }

  private boolean hasCursors() {
    return client.offers("session-list-cursor-v1");
  }

  private boolean hasTimesOfUse() {
    return client.offers("session-list-picker-v1");
  }
}
