package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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
  private static final String ABSENT_WORD = "qzxjvkwqzx";
  private static final RemoteHits NOTHING = new RemoteHits(List.of(), false);

  /** Hermes reads any other term as the syntax of SQLite's full-text search. */
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  private static final Pattern PASSAGE_MARKS = Pattern.compile(">>>|<<<|^\\.\\.\\.|\\.\\.\\.$");

  private final RestReader reader;
  private final SearchQuery query;
  private final Dialect dialect;
  private Cancellable call = Cancellable.NONE;

  private RestSearch(RestReader reader, SearchQuery query, Dialect dialect) {
    this.reader = reader;
    this.query = query;
    this.dialect = dialect;
  }

  /** Job runs are searched apart where Hermes can filter, so that they cannot use up the limit. */
  public static Cancellable start(
      RestReader reader,
      Dialect dialect,
      SearchQuery query,
      Consumer<CallResult<RemoteHits>> callback) {
    var search = new RestSearch(reader, query, dialect);
    List<String> filters =
        dialect == Dialect.OLD
            ? List.of("")
            : List.of("&exclude_sources=cron," + ChatListParser.INTERNAL_SOURCES, "&source=cron");
    search.searchEach(filters, NOTHING, callback);
    return () -> search.call.cancel();
  }

  private void searchEach(
      List<String> filters, RemoteHits earlier, Consumer<CallResult<RemoteHits>> callback) {
    if (filters.isEmpty()) {
      callback.accept(new CallResult.Ok<>(earlier));
      return;
    }
    Consumer<CallResult<RemoteHits>> next =
        CallResults.chain(
            callback,
            found -> {
              var all =
                  new RemoteHits(
                      Stream.concat(earlier.hits().stream(), found.hits().stream())
                          .distinct()
                          .toList(),
                      earlier.capped() || found.capped());
              searchEach(filters.subList(1, filters.size()), all, callback);
            });
    String filter = filters.getFirst();
    fetch(
        query.terms(),
        filter,
        CallResults.chain(callback, found -> dropIfRelaxed(found, filter, next)));
  }

  /**
   * If no message has all the terms, later Hermes gives those that have any, and does not say so. A
   * further word that no message has makes it do that, so hits which differ from those are exact.
   */
  private void dropIfRelaxed(
      RemoteHits found, String filter, Consumer<CallResult<RemoteHits>> callback) {
    List<String> doubtful = doubtfulTerms(found);
    if (doubtful.isEmpty()) {
      callback.accept(new CallResult.Ok<>(found));
      return;
    }
    fetch(
        Stream.concat(query.terms().stream(), Stream.of(ABSENT_WORD)).toList(),
        filter,
        CallResults.chain(
            callback,
            relaxed ->
                confirm(
                    found,
                    rootIds(relaxed).equals(rootIds(found)) ? doubtful : List.of(),
                    filter,
                    callback)));
  }

  /** One passage with all the terms shows that the hits are exact. */
  private List<String> doubtfulTerms(RemoteHits found) {
    if (dialect == Dialect.OLD
        || query.terms().size() < 2
        || found.hits().stream().anyMatch(it -> query.matches(it.passage()))) {
      return List.of();
    }
    return query.terms().stream()
        .filter(
            term ->
                found.hits().stream()
                    .anyMatch(it -> !new SearchQuery(List.of(term)).matches(it.passage())))
        .toList();
  }

  /**
   * Drops the hits if a search for one of these terms alone shows that a chat of theirs lacks it.
   */
  private void confirm(
      RemoteHits found,
      List<String> terms,
      String filter,
      Consumer<CallResult<RemoteHits>> callback) {
    if (terms.isEmpty()) {
      callback.accept(new CallResult.Ok<>(found));
      return;
    }
    fetch(
        terms.subList(0, 1),
        filter,
        CallResults.chain(
            callback,
            alone -> {
              if (alone.capped() || rootIds(alone).containsAll(rootIds(found))) {
                confirm(found, terms.subList(1, terms.size()), filter, callback);
              } else {
                callback.accept(new CallResult.Ok<>(NOTHING));
              }
            }));
  }

  private static Set<String> rootIds(RemoteHits found) {
    return found.hits().stream().map(it -> it.chat().rootId()).collect(Collectors.toSet());
  }

  private void fetch(List<String> terms, String filter, Consumer<CallResult<RemoteHits>> callback) {
    String words = terms.stream().map(RestSearch::escape).collect(Collectors.joining(" "));
    call =
        reader.get(
            "/api/sessions/search?limit=" + LIMIT + "&q=" + HermesRest.encode(words) + filter,
            _ -> {},
            CallResults.parsing(RestSearch::parse, callback));
  }

  private static RemoteHits parse(JsonNode reply) {
    JsonNode results = reply.path("results");
    return new RemoteHits(
        results
            .valueStream()
            .filter(JsonNode::isObject)
            .map(RestSearch::hit)
            .filter(it -> !it.chat().storedId().isEmpty() && !ChatListParser.isInternal(it.chat()))
            .toList(),
        results.size() >= LIMIT);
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
