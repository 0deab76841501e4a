package wakeline.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import wakeline.chat.Ending;

/** What one turn really did on the gateway. */
final class Run {
  final String prompt;

  /** The very frames that submitted it: several if they were joined in the queue. */
  final List<JsonNode> submits;

  /** How many times a crash had cut this prompt off before. */
  final int reruns;

  final StringBuilder streamed = new StringBuilder();

  /** Null while it runs. */
  Ending ending;

  boolean diedInTool;

  /** It was stopped while it waited in the queue, so it has left no row. */
  boolean cancelled;

  Run(String prompt, List<JsonNode> submits, int reruns) {
    this.prompt = prompt;
    this.submits = submits;
    this.reruns = reruns;
  }
}
