package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Receipts;
import wakeline.chat.model.Receipts.Stage;
import wakeline.chat.model.Request;
import wakeline.hermes.chat.PromptQueue.Admission;
import wakeline.hermes.wire.HermesJson;

/** Reads the canonical results of {@code session.create} and {@code session.resume}. */
final class CanonicalSnapshotParser {
  private CanonicalSnapshotParser() {}

  static ChatSnapshot parse(
      JsonNode result, CanonicalTurnTracker turn, List<Request> serverRequests) {
    String id = HermesJson.text(result, "session_id");
    PromptQueue admissions = PromptQueue.parse(result);
    Optional<Admission> running = admissions.first(Stage.RUNNING);
    List<JsonNode> rows = result.path("display_messages").valueStream().toList();
    List<JsonNode> finished =
        rows.subList(0, running.map(it -> firstRowOf(it, rows, turn)).orElse(rows.size()));
    JsonNode last = finished.isEmpty() ? HermesJson.object() : finished.getLast();
    return new ChatSnapshot(
        new ChatIds(id, id),
        SnapshotParser.entries(finished, result),
        isBusy(result),
        running.map(it -> inflight(it, rows, finished.size(), turn)).orElse(null),
        admissions.inStage(Stage.QUEUED).map(Admission::text).collect(Collectors.joining("\n\n")),
        SnapshotParser.failureIn(last),
        SnapshotParser.isInterrupted(last),
        Stream.concat(
                result.path("prompts").valueStream().map(CanonicalRequests::request),
                serverRequests.stream())
            .toList(),
        receipts(rows, admissions),
        TurnEventParser.usageIn(result.path("info")));
  }

  /** Joins two listings. A chat is stored from its creation, but is none until its first prompt. */
  static JsonNode mergeListings(JsonNode live, JsonNode stored) {
    Set<String> listed = new HashSet<>();
    ObjectNode both = HermesJson.object();
    ArrayNode rows = both.putArray("sessions");
    for (JsonNode part : List.of(live, stored)) {
      for (JsonNode row : part.path("sessions")) {
        boolean used = row.path("message_count").asInt() > 0 || row.path("running").booleanValue();
        if (used && listed.add(HermesJson.text(row, "id"))) {
          rows.add(row);
        }
      }
    }
    return both;
  }

  /** Whether a turn runs, or is about to. */
  static boolean isBusy(JsonNode result) {
    PromptQueue admissions = PromptQueue.parse(result);
    return !admissions.pending().isEmpty() && admissions.first(Stage.LOST).isEmpty();
  }

  private static Receipts receipts(List<JsonNode> rows, PromptQueue admissions) {
    Map<String, Stage> stages = new HashMap<>();
    rows.forEach(row -> stages.put(submissionOf(row), Stage.OVER));
    admissions.pending().forEach(it -> stages.put(it.submissionId(), it.stage()));
    stages.remove("");
    return new Receipts(
        Map.copyOf(stages), admissions.first(Stage.LOST).map(CanonicalRequests::lost).orElse(null));
  }

  private static ChatSnapshot.Inflight inflight(
      Admission running, List<JsonNode> rows, int firstRow, CanonicalTurnTracker turn) {
    boolean typed = firstRow == rows.size() || SnapshotParser.isPrompt(rows.get(firstRow));
    return new ChatSnapshot.Inflight(typed ? running.text() : "", turn.replyTo(running.id()));
  }

  /**
   * Where the running turn's rows begin, which is past the end until its prompt is stored. Earlier
   * builds put no id on that row, and the same words may be the prompt before.
   */
  private static int firstRowOf(Admission running, List<JsonNode> rows, CanonicalTurnTracker turn) {
    int row = rows.size() - 1;
    while (row >= 0 && !opensTurn(rows.get(row))) {
      row--;
    }
    if (row < 0) {
      return rows.size();
    }
    String submission = submissionOf(rows.get(row));
    if (!submission.isEmpty()) {
      return submission.equals(running.submissionId()) ? row : rows.size();
    }
    // Once the turn has spoken, its prompt is stored.
    boolean hasReplied = !turn.replyTo(running.id()).isEmpty();
    boolean sameWords = HermesJson.text(rows.get(row), "text").strip().equals(running.text());
    boolean answered = HermesJson.text(rows.getLast(), "role").equals("assistant");
    return hasReplied || (sameWords && (!answered || turn.hasGap())) ? row : rows.size();
  }

  static boolean opensTurn(JsonNode row) {
    return HermesJson.text(row, "role").equals("user")
        && !HermesJson.text(row, "display_kind").equals("steer");
  }

  private static String submissionOf(JsonNode row) {
    return HermesJson.text(row.path("display_metadata"), "submission_id");
  }
}
