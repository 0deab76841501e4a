package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import wakeline.chat.Receipts.Stage;
import wakeline.chat.TurnEvent;

/**
 * Follows a canonical chat's queue and its running turn through the events. A snapshot has no
 * partial reply, so the one kept here stands in for it.
 */
final class CanonicalTurn {
  /** Stands for text that was missed and cannot be had until the turn is stored. */
  private static final String ELISION = " […] ";

  private final StringBuilder said = new StringBuilder();
  private Admissions admissions = Admissions.NONE;
  private String running = "";
  private boolean broken;

  /** The newest delta in {@link #said}. A snapshot from an older epoch can lead to it again. */
  private JsonNode lastDelta = Json.object();

  Admissions admissions() {
    return admissions;
  }

  String replyTo(String admissionId) {
    return running.equals(admissionId) ? said.toString() : "";
  }

  /** Whether events have been missed since the last text. */
  boolean isBroken() {
    return broken;
  }

  void missEvents() {
    broken = true;
  }

  /** Takes the queue from a snapshot that no event has overtaken. */
  void adopt(Admissions current) {
    admissions = current;
    runs(current.first(Stage.RUNNING).map(Admissions.Admission::id).orElse(""));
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
              ? TurnEvents.read(type, payload)
              : Optional.of(new TurnEvent.Changed());
      case "session.info" -> payload.has("pending") ? queued(payload) : titled(payload);
      case "session.updated" -> titled(payload).or(() -> Optional.of(mutated(payload)));
      case "request.cancel" -> Optional.of(ServerRequests.cancelled(payload));
      default -> CanonicalPrompts.read(type, payload).or(() -> TurnEvents.read(type, payload));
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
    said.setLength(0);
    lastDelta = Json.object();
    broken = false;
    return new TurnEvent.Started();
  }

  private void runs(String admission) {
    if (!admission.equals(running)) {
      running = admission;
      said.setLength(0);
      broken = true;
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
    runs(admission);
    String text = broken ? ELISION + delta : delta;
    broken = false;
    said.append(text);
    return Optional.of(new TurnEvent.Text(text));
  }

  /** No other event says that a turn has been lost, or let go. */
  private Optional<TurnEvent> queued(JsonNode payload) {
    Admissions before = admissions;
    admissions = Admissions.in(payload);
    return before.first(Stage.LOST).equals(admissions.first(Stage.LOST))
        ? Optional.empty()
        : Optional.of(new TurnEvent.Changed());
  }
}
