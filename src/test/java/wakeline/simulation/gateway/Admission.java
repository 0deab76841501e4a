package wakeline.simulation.gateway;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;

/** A prompt in the canonical gateway's durable queue. */
public final class Admission {
  public enum Status {
    QUEUED,
    STARTED,
    UNKNOWN,
    TERMINAL
  }

  final String id;
  final String submissionId;
  final TurnRecord run;
  public Status status = Status.QUEUED;
  Long generation;

  /** The time of its prompt's row, once it has one. */
  double storedAt;

  Admission(String id, JsonNode submit) {
    this.id = id;
    this.submissionId = submit.at("/params/submission_id").asText();
    this.run = new TurnRecord(submit.at("/params/text").asText(), List.of(submit), 0);
  }

  ObjectNode receipt() {
    return object()
        .put("admission_id", id)
        .put("status", status.name().toLowerCase(Locale.ROOT))
        .put("execution_generation", generation);
  }
}
