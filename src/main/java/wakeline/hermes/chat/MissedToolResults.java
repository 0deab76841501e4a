package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import wakeline.hermes.chat.serve.ToolCallFinder;
import wakeline.hermes.wire.HermesJson;
import wakeline.loop.Cancellable;

/**
 * Fetches the tool results of a turn whose events were missed. A snapshot's rows leave the results
 * out, so a command that failed or was blocked would look like one that ran.
 */
final class MissedToolResults {
  /** The chat waits for this, and a request on a dead link would take much longer to fail. */
  private static final Duration FETCH_TIMEOUT = Duration.ofSeconds(3);

  private final HermesChatGateway gateway;

  /** True at first, because a turn may have ended while Wakeline was closed. */
  private boolean turnMayRun = true;

  private boolean missed;
  private List<ToolCallFinder.FinishedCall> results = List.of();

  /** The results are kept for later snapshots, as long as those have this many rows. */
  private int rowCount;

  MissedToolResults(HermesChatGateway gateway) {
    this.gateway = gateway;
  }

  void turnBegan() {
    turnMayRun = true;
  }

  void eventsLost() {
    missed |= turnMayRun;
  }

  /** Writes the missed results into the snapshot's rows, and then runs {@code done}. */
  void addTo(JsonNode snapshot, String storedId, Runnable callback) {
    turnMayRun = snapshot.path("running").booleanValue();
    if (turnMayRun) {
      callback.run();
      return;
    }
    JsonNode rows = snapshot.path("messages");
    var reported = new AtomicBoolean();
    Runnable report =
        () -> {
          if (!reported.getAndSet(true)) {
            fill(rows);
            callback.run();
          }
        };
    if (!missed || lastTurnsCalls(rows).isEmpty()) {
      missed = false;
      report.run();
      return;
    }
    long socket = gateway.socketCount();
    Cancellable deadline = gateway.loop().schedule(FETCH_TIMEOUT, report);
    gateway
        .toolCallFinder()
        .find(
            storedId,
            calls -> {
              deadline.cancel();
              if (calls.isPresent()) {
                results = calls.get().finished();
                rowCount = rows.size();
              }
              // A gateway that refuses the request would otherwise be asked at every snapshot.
              missed &= calls.isEmpty() && socket != gateway.socketCount();
              report.run();
            });
  }

  /** Old rows have no id, so they are paired in order, and only if both sides agree throughout. */
  private void fill(JsonNode rows) {
    List<ObjectNode> calls = lastTurnsCalls(rows);
    if (rows.size() == rowCount
        && calls.size() == results.size()
        && IntStream.range(0, calls.size()).allMatch(i -> isSame(calls.get(i), results.get(i)))) {
      for (int i = 0; i < calls.size(); i++) {
        if (!calls.get(i).has("content")) {
          calls.get(i).put("content", results.get(i).content());
        }
      }
    }
  }

  private static boolean isSame(JsonNode row, ToolCallFinder.FinishedCall result) {
    return row.has("tool_call_id")
        ? HermesJson.text(row, "tool_call_id").equals(result.id())
        : HermesJson.text(row, "name").equals(result.tool());
  }

  private static List<ObjectNode> lastTurnsCalls(JsonNode rows) {
    return IntStream.iterate(rows.size() - 1, i -> i >= 0, i -> i - 1)
        .mapToObj(rows::path)
        .takeWhile(row -> !HermesJson.text(row, "role").equals("user"))
        .filter(row -> HermesJson.text(row, "role").equals("tool"))
        .map(ObjectNode.class::cast)
        .toList()
        .reversed();
  }
}
