package wakeline.hermes.chat.history;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.port.RemoteChat.Fetched;
import wakeline.chat.port.RemoteChat.PageResult;
import wakeline.chat.port.RemoteChat.StaleCursor;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.loop.FakeLoop;

/** Pages through a route that takes {@code order}, and through one that does not. */
@ParameterizedClass
@ValueSource(booleans = {true, false})
class HistoryReaderTest {
  private final FakeLoop loop = new FakeLoop();
  private final List<ObjectNode> stored = new ArrayList<>();
  private HistoryReader reader;
  private int everStored;
  private int requests;
  private int rowsServed;

  @Parameter boolean takesOrder;

  @BeforeEach
  void createReader() {
    reader = new HistoryReader(this::get, loop, takesOrder);
  }

  @Test
  void pagesJoinUpWhileTheChatGrowsAndShrinks() {
    for (int seed = 0; seed < 200; seed++) {
      var random = new SplittableRandom(seed);
      stored.clear();
      addTurns(random.nextInt(60), random.nextInt(9));
      HistoryPage page = page(HistoryPage.NEWEST, random.nextInt(1, 30));
      List<String> expected = expected();
      List<HistoryRow> rows = new ArrayList<>(page.rows());
      while (!page.reachesStart()) {
        addTurns(random.nextInt(4) == 0 ? random.nextInt(20) : 0, 1);
        page = page(page.older(), random.nextInt(1, 30));
        rows.addAll(0, page.rows());
      }
      assertThat(describe(rows)).as("seed %d", seed).isEqualTo(expected);
    }
  }

  @Test
  void theTailOfALongChatIsOneSmallRequest() {
    addTurns(50_000, 0);
    page(HistoryPage.NEWEST, 3);
    addTurns(1, 0);
    requests = 0;
    rowsServed = 0;

    assertThat(describe(page(HistoryPage.NEWEST, 3).rows())).endsWith(expected().getLast());
    assertThat(requests).isEqualTo(1);
    assertThat(rowsServed).isLessThanOrEqualTo(5);
  }

  @Test
  void findsTheEndAfterAnyNumberOfNewOrUndoneMessages() {
    addTurns(3000, 0);
    for (int turns : new int[] {0, 20, -1, 900, -2500, -17, 16}) {
      addTurns(turns, 0);
      stored.subList(stored.size() + 2 * Math.min(turns, 0), stored.size()).clear();

      assertThat(describe(page(HistoryPage.NEWEST, 2).rows())).endsWith(expected().getLast());
    }
  }

  @Test
  void aCursorWhoseMessageWasUndoneIsStale() {
    addTurns(100, 0);
    String older = page(HistoryPage.NEWEST, 4).older();
    stored.subList(100, 200).clear();
    addTurns(50, 0);

    assertThat(fetch(older, 10)).isEqualTo(new StaleCursor());
    assertThat(fetch("another dialect's", 10)).isEqualTo(new StaleCursor());
  }

  @Test
  void theRepliesDecideHowTheRoutePages() {
    addTurns(100, 0);
    reader = new HistoryReader(this::get, loop, !takesOrder);

    HistoryPage page = page(HistoryPage.NEWEST, 2);

    assertThat(describe(page.rows())).endsWith(expected().getLast());
    assertThat(page.keepsCompacted()).isEqualTo(takesOrder);
  }

  private void addTurns(int turns, int tools) {
    for (int turn = 0; turn < turns; turn++) {
      add("user");
      if (tools > 0) {
        var calls = add("assistant").putArray("tool_calls");
        for (int tool = 0; tool < tools; tool++) {
          ObjectNode result = add("tool");
          String id = Json.text(result, "content");
          result.put("tool_call_id", id);
          calls.addObject().put("id", id).putObject("function").put("name", id);
        }
      }
      add("assistant");
    }
  }

  private ObjectNode add(String role) {
    int id = ++everStored;
    stored.add(
        Json.object()
            .put("id", id)
            .put("role", role)
            .put("content", "m" + id)
            .put("timestamp", id));
    return stored.getLast();
  }

  private List<String> expected() {
    return stored.stream().map(row -> Json.text(row, "content")).toList();
  }

  /** A tool has its name only if its call is on the same page. */
  private static List<String> describe(List<HistoryRow> rows) {
    return rows.stream()
        .map(
            row ->
                switch (row.entry()) {
                  case Entry.Prompt(String text, _) -> text;
                  case Entry.Reply(String text) -> text;
                  case Entry.Tool tool -> tool.name();
                  default -> row.toString();
                })
        .toList();
  }

  private HistoryPage page(String cursor, int limit) {
    return ((Fetched) fetch(cursor, limit)).page();
  }

  private PageResult fetch(String cursor, int limit) {
    List<PageResult> results = new ArrayList<>();
    reader.fetchPage("chat", cursor, limit, _ -> {}, results::add);
    loop.settle();
    assertThat(results).hasSize(1);
    return results.getFirst();
  }

  private Cancellable get(String route, LongConsumer onBytes, Consumer<CallResult<JsonNode>> done) {
    requests++;
    // An undo leaves the chat's own count as it was.
    JsonNode reply =
        route.contains("?") ? messages(route) : Json.object().put("message_count", everStored);
    onBytes.accept(1);
    loop.execute(() -> done.accept(new CallResult.Ok<>(reply)));
    return Cancellable.NONE;
  }

  private JsonNode messages(String route) {
    Map<String, String> query =
        Stream.of(route.substring(route.indexOf('?') + 1).split("&", -1))
            .map(pair -> pair.split("=", 2))
            .collect(toMap(pair -> pair[0], pair -> pair[1]));
    boolean latest = takesOrder && "latest".equals(query.get("order"));
    List<ObjectNode> rows =
        (latest ? stored.reversed() : stored)
            .stream()
                .skip(Integer.parseInt(query.get("offset")))
                .limit(Math.min(500, Integer.parseInt(query.get("limit"))))
                .toList();
    rowsServed += rows.size();
    ObjectNode reply = Json.object();
    reply.putArray("messages").addAll(latest ? rows.reversed() : rows);
    if (takesOrder) {
      reply.putObject("pagination").put("order", latest ? "latest" : "oldest");
    }
    return reply;
  }
}
