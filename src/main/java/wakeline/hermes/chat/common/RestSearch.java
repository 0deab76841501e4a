package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.model.ListedChat;
import wakeline.chat.search.RemoteHits;
import wakeline.chat.search.SearchQuery;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestReader;
import wakeline.hermes.wire.Dialect;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/** Searches the gateway's messages by its REST route, which every dialect has. */
public final class RestSearch {
  private static final int LIMIT = 50;

  /** Hermes reads any other term as the syntax of SQLite's full-text search. */
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  private static final Pattern PASSAGE_MARKS = Pattern.compile(">>>|<<<|^\\.\\.\\.|\\.\\.\\.$");

  private final RestReader reader;
  private final String route;
  private Cancellable call = Cancellable.NONE;

  private RestSearch(RestReader reader, SearchQuery query) {
    this.reader = reader;
    String terms = query.terms().stream().map(RestSearch::escape).collect(Collectors.joining(" "));
    route = "/api/sessions/search?limit=" + LIMIT + "&q=" + HermesRest.encode(terms);
  }

  /** Job runs are searched apart where Hermes can filter, so that they cannot use up the limit. */
  public static Cancellable start(
      RestReader reader,
      Dialect dialect,
      SearchQuery query,
      Consumer<CallResult<RemoteHits>> callback) {
    var search = new RestSearch(reader, query);
    List<String> filters =
        dialect == Dialect.OLD
            ? List.of("")
            : List.of("&exclude_sources=cron," + ChatListParser.INTERNAL_SOURCES, "&source=cron");
    search.fetch(filters, new RemoteHits(List.of(), false), callback);
    return () -> search.call.cancel();
  }

  private void fetch(
      List<String> filters, RemoteHits earlier, Consumer<CallResult<RemoteHits>> callback) {
    if (filters.isEmpty()) {
      callback.accept(new CallResult.Ok<>(earlier));
      return;
    }
    call =
        reader.get(
            route + filters.getFirst(),
            _ -> {},
            CallResults.chain(
                callback,
                reply -> {
                  JsonNode results = reply.path("results");
                  Stream<RemoteHits.Hit> hits =
                      results
                          .valueStream()
                          .filter(JsonNode::isObject)
                          .map(RestSearch::hit)
                          .filter(
                              it ->
                                  !it.chat().storedId().isEmpty()
                                      && !ChatListParser.isInternal(it.chat()));
                  var all =
                      new RemoteHits(
                          Stream.concat(earlier.hits().stream(), hits).distinct().toList(),
                          earlier.capped() || results.size() >= LIMIT);
                  fetch(filters.subList(1, filters.size()), all, callback);
                }));
  }

  private static RemoteHits.Hit hit(JsonNode result) {
    ObjectNode row = result.deepCopy();
    row.put("id", Json.text(result, "session_id"))
        .put("_lineage_root_id", Json.text(result, "lineage_root"))
        .set("started_at", result.get("session_started"));
    ListedChat chat = ChatListParser.parse(row);
    return new RemoteHits.Hit(
        chat.withActivity(chat.activeAt(), ListedChat.UNKNOWN_COUNT),
        PASSAGE_MARKS.matcher(Json.text(result, "snippet")).replaceAll(""));
  }

  /** The operators AND, OR and NOT are plain words in lower case. */
  private static String escape(String term) {
    return PLAIN_WORD.matcher(term).matches() ? term.toLowerCase(Locale.ROOT) : '"' + term + '"';
  }
}
