package wakeline.kurahi.client;

import com.fasterxml.jackson.databind.JsonNode;

/** What came of asking for {@code /health}. */
public sealed interface HealthResponse {

  /** Kurahi's report: in full, or without a token that it accepts, just the public part. */
  record Answered(JsonNode report) implements HealthResponse {}

  /** Something accepts connections there, and gave no report. */
  record Unanswered(String reason) implements HealthResponse {}

  /** No connection could be made: the port is closed, or the way there is. */
  record Unreachable(String reason) implements HealthResponse {}
}
