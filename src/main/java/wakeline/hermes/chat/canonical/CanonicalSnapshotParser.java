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
import wakeline.hermes.chat.common.TurnEventParser;
import wakeline.hermes.chat.history.InsertedTextParser;
import wakeline.io.Json;

/** Reads the canonical results of {@code session.create} and {@code session.resume}. */
final class CanonicalSnapshotParser {
  private CanonicalSnapshotParser() {}

  static ChatSnapshot parse(
      JsonNode snapshot, CanonicalTurnTracker turn, List<Request> serverRequests) {
    String id = Json.text(snapshot, "session_id");
    PromptQueue queue = PromptQueue.parse(snapshot);
    return new ChatSnapshot(
        new ChatIds(id, id),
        historyVersion(snapshot),
        isBusy(snapshot),
        queue.first(Stage.RUNNING).map(it -> inflight(it, turn)).orElse(null),
        queue.inStage(Stage.QUEUED).map(Admission::text).collect(joining("\n\n")),
        "",
        Stream.concat(
                snapshot.path("prompts").valueStream().map(CanonicalRequests::request),
                serverRequests.stream())
            .toList(),
        receipts(queue),
        TurnEventParser.usageIn(snapshot.path("info")));
  }

  /** Returns whether a turn runs or is about to. */
  static boolean isBusy(JsonNode snapshot) {
    PromptQueue queue = PromptQueue.parse(snapshot);
    return !queue.pending().isEmpty() && queue.first(Stage.LOST).isEmpty();
  }

  /** Every turn sends events, and every other change of the history raises the revision. */
  private static String historyVersion(JsonNode snapshot) {
    return isBusy(snapshot)
        ? ""
        : Stream.of("replay_epoch", "last_sequence", "revision", "message_count")
            .map(field -> snapshot.path(field).asText())
            .collect(joining(" "));
  }

  private static Receipts receipts(PromptQueue queue) {
    Map<String, Stage> stages = new HashMap<>();
    queue.pending().forEach(it -> stages.put(it.submissionId(), it.stage()));
    stages.remove("");
    return new Receipts(
        Map.copyOf(stages), queue.first(Stage.LOST).map(CanonicalRequests::lost).orElse(null));
  }

  private static ChatSnapshot.Inflight inflight(Admission running, CanonicalTurnTracker turn) {
    return new ChatSnapshot.Inflight(
        InsertedTextParser.isTyped(running.text(), "") ? running.text() : "",
        turn.replyTo(running.id()),
        Optional.empty(),
        running.submissionId());
  }
}
