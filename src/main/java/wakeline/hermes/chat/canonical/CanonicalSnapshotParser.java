package wakeline.hermes.chat.canonical;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Receipts;
import wakeline.chat.model.Receipts.Stage;
import wakeline.chat.model.Request;
import wakeline.hermes.chat.canonical.PromptQueue.Admission;
import wakeline.hermes.chat.common.SnapshotParser;
import wakeline.hermes.chat.common.TurnEventParser;
import wakeline.io.Json;

/** Reads the canonical results of {@code session.create} and {@code session.resume}. */
final class CanonicalSnapshotParser {
  private CanonicalSnapshotParser() {}

  static ChatSnapshot parse(
      JsonNode snapshot, CanonicalTurnTracker turn, List<Request> serverRequests) {
    String id = Json.text(snapshot, "session_id");
    PromptQueue queue = PromptQueue.parse(snapshot);
    Optional<Admission> running = queue.first(Stage.RUNNING);
    List<JsonNode> rows = snapshot.path("display_messages").valueStream().toList();
    List<JsonNode> finished =
        rows.subList(0, running.map(it -> firstRowOf(it, rows, turn)).orElse(rows.size()));

    return new ChatSnapshot(
        new ChatIds(id, id),
        SnapshotParser.entries(finished, snapshot),
        isBusy(snapshot),
        running.map(it -> inflight(it, rows, finished.size(), turn)).orElse(null),
        queue.inStage(Stage.QUEUED).map(Admission::text).collect(joining("\n\n")),
        SnapshotParser.lastFailure(finished),
        SnapshotParser.endsInterrupted(finished),
        Stream.concat(
                snapshot.path("prompts").valueStream().map(CanonicalRequests::request),
                serverRequests.stream())
            .toList(),
        receipts(rows, queue),
        TurnEventParser.usageIn(snapshot.path("info")));
  }

  /** Returns whether a turn runs or is about to. */
  static boolean isBusy(JsonNode snapshot) {
    PromptQueue queue = PromptQueue.parse(snapshot);
    return !queue.pending().isEmpty() && queue.first(Stage.LOST).isEmpty();
  }

  private static Receipts receipts(List<JsonNode> rows, PromptQueue queue) {
    Map<String, Stage> stages = new HashMap<>();
    rows.forEach(row -> stages.put(submissionOf(row), Stage.OVER));
    queue.pending().forEach(it -> stages.put(it.submissionId(), it.stage()));
    stages.remove("");
    return new Receipts(
        Map.copyOf(stages), queue.first(Stage.LOST).map(CanonicalRequests::lost).orElse(null));
  }

  private static ChatSnapshot.Inflight inflight(
      Admission running, List<JsonNode> rows, int firstRow, CanonicalTurnTracker turn) {
    boolean typed = firstRow == rows.size() || SnapshotParser.isPrompt(rows.get(firstRow));
    return new ChatSnapshot.Inflight(typed ? running.text() : "", turn.replyTo(running.id()));
  }

  /**
   * Returns the index of the running turn's first row, which is past the end until its prompt is
   * stored. Earlier builds put no id on that row, and the previous prompt may have the same text.
   */
  private static int firstRowOf(Admission running, List<JsonNode> rows, CanonicalTurnTracker turn) {
    int row = SnapshotParser.lastIndex(rows, CanonicalSnapshotParser::opensTurn);
    if (row < 0) {
      return rows.size();
    }
    String submission = submissionOf(rows.get(row));
    if (!submission.isEmpty()) {
      return submission.equals(running.submissionId()) ? row : rows.size();
    }
    // Once the turn has produced text, its prompt is stored.
    boolean hasReplied = !turn.replyTo(running.id()).isEmpty();
    boolean sameWords = Json.text(rows.get(row), "text").strip().equals(running.text());
    boolean answered = Json.text(rows.getLast(), "role").equals("assistant");
    return hasReplied || (sameWords && (!answered || turn.hasGap())) ? row : rows.size();
  }

  static boolean opensTurn(JsonNode row) {
    return Json.text(row, "role").equals("user") && !Json.text(row, "display_kind").equals("steer");
  }

  private static String submissionOf(JsonNode row) {
    return Json.text(row.path("display_metadata"), "submission_id");
  }
}
