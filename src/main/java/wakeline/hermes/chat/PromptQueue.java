package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.chat.model.Receipts.Stage;
import wakeline.hermes.wire.HermesJson;

/** A canonical chat's durable queue: the prompts that are admitted and not over, oldest first. */
record PromptQueue(List<Admission> pending) {
  static final PromptQueue NONE = new PromptQueue(List.of());

  /**
   * One admitted prompt.
   *
   * @param generation numbers its execution, once that has begun
   */
  record Admission(String id, String submissionId, String text, Stage stage, long generation) {}

  /** Reads them from a snapshot or from a {@code session.info} event. */
  static PromptQueue parse(JsonNode state) {
    return new PromptQueue(
        state.path("pending").valueStream().map(PromptQueue::parseAdmission).toList());
  }

  Stream<Admission> inStage(Stage stage) {
    return pending.stream().filter(admission -> admission.stage() == stage);
  }

  Optional<Admission> first(Stage stage) {
    return inStage(stage).findFirst();
  }

  /** Whether nothing is ahead of this one, so that the next turn's events are its own. */
  boolean isLedBy(String admissionId) {
    return !pending.isEmpty() && pending.getFirst().id().equals(admissionId);
  }

  private static Admission parseAdmission(JsonNode row) {
    Stage stage =
        switch (HermesJson.text(row, "status")) {
          // One that is being steered into the running turn is no turn of its own.
          case "started" -> row.path("steering").booleanValue() ? Stage.QUEUED : Stage.RUNNING;
          case "unknown" -> Stage.LOST;
          case "terminal" -> Stage.OVER;
          default -> Stage.QUEUED;
        };
    return new Admission(
        HermesJson.text(row, "admission_id"),
        HermesJson.text(row, "input_id"),
        HermesJson.text(row, "text").strip(),
        stage,
        row.path("execution_generation").asLong());
  }
}
