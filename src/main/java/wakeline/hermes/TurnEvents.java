package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import wakeline.chat.Ending;
import wakeline.chat.TurnEvent;
import wakeline.chat.Usage;

/** Reads the events that build a turn. Those that Wakeline has no use for read as nothing. */
final class TurnEvents {
  private TurnEvents() {}

  static Optional<TurnEvent> read(String type, JsonNode payload) {
    return Optional.ofNullable(
        switch (type) {
          case "message.start" -> new TurnEvent.Started();
          case "message.delta" -> new TurnEvent.Text(Json.text(payload, "text"));
          // "thinking.delta" is a spinner's wording, and "reasoning.available" repeats the answer.
          case "reasoning.delta" -> new TurnEvent.Thought(Json.text(payload, "text"));
          case "session.usage" -> new TurnEvent.Used(usageIn(payload));
          case "message.complete" -> ended(payload);
          case "tool.start" -> new TurnEvent.ToolUsed(ToolCalls.fromEvent(payload, true));
          case "tool.complete" -> new TurnEvent.ToolUsed(ToolCalls.fromEvent(payload, false));
          case "status.update" -> {
            String text = Json.text(payload, "text");
            yield Json.text(payload, "kind").equals("lifecycle") && !text.isBlank()
                ? new TurnEvent.Status(text)
                : null;
          }
          case "error" -> new TurnEvent.Problem(Json.text(payload, "message"));
          case "session.title" -> new TurnEvent.Titled(Json.text(payload, "title"));
          case "session.info" -> {
            String storedId = Json.text(payload, "stored_session_id");
            yield storedId.isEmpty() ? null : new TurnEvent.Moved(storedId);
          }
          default -> null;
        });
  }

  static Usage usageIn(JsonNode holder) {
    JsonNode usage = holder.path("usage");
    double cost = usage.path("cost_usd").asDouble();
    return new Usage(
        Math.max(0, usage.path("context_used").asLong()),
        usage.path("context_used").asLong() > 0 ? usage.path("context_max").asLong() : 0,
        Math.max(0, usage.path("total").asLong()),
        Double.isFinite(cost) && cost > 0 ? cost : 0);
  }

  private static TurnEvent ended(JsonNode payload) {
    Usage usage = usageIn(payload);
    // Early canonical builds have only an outcome, in other words.
    return switch (Json.text(payload, "status", "outcome")) {
      case "error", "failed" ->
          new TurnEvent.Ended(Ending.FAILED, Json.text(payload, "error", "text"), usage);
      case "interrupted", "cancelled" -> new TurnEvent.Ended(Ending.STOPPED, "", usage);
      default -> new TurnEvent.Ended(Ending.ANSWERED, Json.text(payload, "text"), usage);
    };
  }
}
