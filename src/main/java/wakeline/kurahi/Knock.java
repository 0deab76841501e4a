package wakeline.kurahi;

import com.fasterxml.jackson.databind.JsonNode;

/** What came of asking for {@code /health}. */
sealed interface Knock {

  /** Kurahi's report: in full, or without a token that it accepts, just the public part. */
  record Answered(JsonNode report) implements Knock {}

  /** Something accepts connections there, and gave no report. */
  record Unanswered(String why) implements Knock {}

  /** No connection could be made: the port is closed, or the way there is. */
  record Unreached(String why) implements Knock {}
}
