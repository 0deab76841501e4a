package wakeline.simulation.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import wakeline.chat.model.TurnEnding;

/** What one turn really did on the gateway. */
public final class TurnRecord {
  public final String prompt;

  /** The very frames that submitted it: several if they were joined in the queue. */
  public final List<JsonNode> submits;

  /** How many times a crash had cut this prompt off before. */
  public final int reruns;

  public final StringBuilder streamed = new StringBuilder();

  /** Null while it runs. */
  public TurnEnding ending;

  public boolean diedInTool;

  /** It was stopped while it waited in the queue, so it has left no row. */
  public boolean cancelled;

  TurnRecord(String prompt, List<JsonNode> submits, int reruns) {
    this.prompt = prompt;
    this.submits = submits;
    this.reruns = reruns;
  }
}
