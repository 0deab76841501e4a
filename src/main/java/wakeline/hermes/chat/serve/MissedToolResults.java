package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.io.Json;
import wakeline.loop.Cancellable;

/**
 * Fetches the tool results of a turn whose events were missed. A snapshot's rows leave the results
 * out, so a command that failed or was blocked would look like one that ran.
 */
final class MissedToolResults {
  /** The chat waits for this, and a request on a dead link would take much longer to fail. */
  private static final Duration FETCH_TIMEOUT = Duration.ofSeconds(3);

  private final ChatSocket socket;
  private final ToolCallFinder toolCalls;

  /** This starts as true, because a turn may have ended while Wakeline was closed. */
  private boolean turnMayRun = true;

  private boolean missed;
  private List<ToolCallFinder.FinishedCall> results = List.of();

  /** The results are kept for later snapshots, as long as those have this many rows. */
  private int rowCount;

  MissedToolResults(ChatSocket socket, ToolCallFinder toolCalls) {
    this.socket = socket;
    this.toolCalls = toolCalls;
  }

  void turnBegan() {
    turnMayRun = true;
  }

  void eventsLost() {
    missed |= turnMayRun;
  }

  /** Writes the missed results into the snapshot's rows, and then runs the callback. */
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
    long socketNumber = socket.number();
    Cancellable deadline = socket.loop().schedule(FETCH_TIMEOUT, report);
    toolCalls.find(
        storedId,
        calls -> {
          deadline.cancel();
          if (calls.isPresent()) {
            results = calls.get().finished();
            rowCount = rows.size();
          }
          // A gateway that refuses the request would otherwise be asked at every snapshot.
          missed &= calls.isEmpty() && socketNumber != socket.number();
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
        ? Json.text(row, "tool_call_id").equals(result.id())
        : Json.text(row, "name").equals(result.tool());
  }

  private static List<ObjectNode> lastTurnsCalls(JsonNode rows) {
    return IntStream.iterate(rows.size() - 1, i -> i >= 0, i -> i - 1)
        .mapToObj(rows::path)
        .takeWhile(row -> !Json.text(row, "role").equals("user"))
        .filter(row -> Json.text(row, "role").equals("tool"))
        .map(ObjectNode.class::cast)
        .toList()
        .reversed();
  }
}
