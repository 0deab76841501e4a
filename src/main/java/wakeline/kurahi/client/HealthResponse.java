package wakeline.kurahi.client;

import com.fasterxml.jackson.databind.JsonNode;

public sealed interface HealthResponse {

  /** Kurahi sent its report. Without a token that it accepts, that is only the public part. */
  record Answered(JsonNode report) implements HealthResponse {}

  /** Something accepts connections there, and gave no report. */
  record Unanswered(String reason) implements HealthResponse {}

  /** No connection could be made, because the port is closed or the network is down. */
  record Unreachable(String reason) implements HealthResponse {}
}
