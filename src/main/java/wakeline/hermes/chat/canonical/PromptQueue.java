package wakeline.hermes.chat.canonical;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.chat.model.Receipts.Stage;
import wakeline.io.Json;

/** A canonical chat's durable queue: the prompts that are admitted and not over, oldest first. */
record PromptQueue(List<Admission> pending) {
  static final PromptQueue NONE = new PromptQueue(List.of());

  /** One admitted prompt. Its generation numbers its execution, once that has begun. */
  record Admission(
      @JsonProperty("admission_id") String id,
      @JsonProperty("input_id") String submissionId,
      @JsonProperty("execution_generation") long generation,
      String text,
      String status,
      boolean steering) {

    Admission {
      text = text.strip();
    }

    Stage stage() {
      return switch (status) {
        // A prompt that steers the running turn is not a turn of its own.
        case "started" -> steering ? Stage.QUEUED : Stage.RUNNING;
        case "unknown" -> Stage.LOST;
        case "terminal" -> Stage.OVER;
        default -> Stage.QUEUED;
      };
    }
  }

  /** Reads the queue from a snapshot or from a {@code session.info} event. */
  static PromptQueue parse(JsonNode state) {
    return new PromptQueue(
        state.path("pending").valueStream().map(it -> Json.read(it, Admission.class)).toList());
  }

  Stream<Admission> inStage(Stage stage) {
    return pending.stream().filter(admission -> admission.stage() == stage);
  }

  Optional<Admission> first(Stage stage) {
    return inStage(stage).findFirst();
  }

  /**
   * Returns whether nothing is ahead of this prompt, so that the next turn's events are its own.
   */
  boolean isLedBy(String admissionId) {
    return !pending.isEmpty() && pending.getFirst().id().equals(admissionId);
  }
}
