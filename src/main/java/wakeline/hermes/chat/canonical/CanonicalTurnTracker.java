package wakeline.hermes.chat.canonical;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import wakeline.chat.model.Receipts.Stage;
import wakeline.chat.model.TurnEvent;
import wakeline.hermes.chat.common.TurnEventParser;
import wakeline.io.Json;

/**
 * Follows a canonical chat's queue and its running turn through the events. A snapshot has no
 * partial reply, so the one kept here stands in for it.
 */
final class CanonicalTurnTracker {
  /** Replaces missed text, which is not available until the turn is stored. */
  private static final String ELISION = " […] ";

  private final StringBuilder reply = new StringBuilder();
  private PromptQueue queue = PromptQueue.NONE;
  private String running = "";
  private boolean gap;

  /** Holds the newest delta in the reply, because a snapshot from an older epoch can replay it. */
  private JsonNode lastDelta = Json.object();

  PromptQueue queue() {
    return queue;
  }

  String replyTo(String admissionId) {
    return running.equals(admissionId) ? reply.toString() : "";
  }

  /** Returns whether events have been missed since the last text. */
  boolean hasGap() {
    return gap;
  }

  void markGap() {
    gap = true;
  }

  /** Takes the queue from a snapshot that no event has overtaken. */
  void adopt(PromptQueue current) {
    queue = current;
    setRunning(current.first(Stage.RUNNING).map(PromptQueue.Admission::id).orElse(""));
  }

  /** Reads an old event for the running turn's text alone. */
  void recall(JsonNode event) {
    if (Json.text(event, "admission_id").equals(running)
        && Json.text(event, "type").startsWith("message.")) {
      read(event);
    }
  }

  Optional<TurnEvent> read(JsonNode event) {
    String type = Json.text(event, "type");
    String admission = Json.text(event, "admission_id");
    JsonNode payload = event.path("payload");
    return switch (type) {
      case "message.start" -> Optional.of(started(admission));
      case "message.delta" -> text(admission, event);
      // A queued prompt that is cancelled completes too, in the middle of another's turn.
      case "message.complete" ->
          admission.equals(running)
              ? TurnEventParser.parse(type, payload)
              : Optional.of(new TurnEvent.Changed());
      case "session.info" -> payload.has("pending") ? updateQueue(payload) : titled(payload);
      case "session.updated" -> titled(payload).or(() -> Optional.of(mutated(payload)));

      default ->
          CanonicalRequests.read(type, payload).or(() -> TurnEventParser.parse(type, payload));
    };
  }

  private static Optional<TurnEvent> titled(JsonNode info) {
    return Optional.of(Json.text(info, "title"))
        .filter(title -> !title.isEmpty())
        .map(TurnEvent.Titled::new);
  }

  /** Only a snapshot shows what a rewind, a compression or a change of model has left. */
  private static TurnEvent mutated(JsonNode result) {
    return switch (Json.text(result, "operation") + " " + Json.text(result, "status")) {
      case "model refused" ->
          new TurnEvent.ModelUnchanged(
              "Hermes did not change the model after the turn. Choose it again to see why.");
      case "model confirmation_required" ->
          new TurnEvent.ModelUnchanged(
              "Hermes did not change the model, because it wants your consent. Choose it again.");
      default -> new TurnEvent.Changed();
    };
  }

  private TurnEvent started(String admission) {
    running = admission;
    reply.setLength(0);
    lastDelta = Json.object();
    gap = false;
    return new TurnEvent.Started();
  }

  private void setRunning(String admission) {
    if (!admission.equals(running)) {
      running = admission;
      reply.setLength(0);
      gap = true;
    }
  }

  private Optional<TurnEvent> text(String admission, JsonNode event) {
    String delta = Json.text(event.path("payload"), "text");
    boolean known =
        lastDelta.has("seq")
            && event.path("replay_epoch").equals(lastDelta.path("replay_epoch"))
            && event.path("seq").asLong() <= lastDelta.path("seq").asLong();
    if (delta.isEmpty() || known) {
      return Optional.empty();
    }
    lastDelta = event;
    setRunning(admission);
    String text = gap ? ELISION + delta : delta;
    gap = false;
    reply.append(text);
    return Optional.of(new TurnEvent.Text(text));
  }

  /** No other event says that a turn has been lost or discarded. */
  private Optional<TurnEvent> updateQueue(JsonNode payload) {
    PromptQueue before = queue;
    queue = PromptQueue.parse(payload);
    return before.first(Stage.LOST).equals(queue.first(Stage.LOST))
        ? Optional.empty()
        : Optional.of(new TurnEvent.Changed());
  }
}
