package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.model.Usage;
import wakeline.hermes.wire.HermesJson;

/** Reads the events that build a turn. Those that Wakeline has no use for read as nothing. */
final class TurnEventParser {
  private TurnEventParser() {}

  static Optional<TurnEvent> parse(String type, JsonNode payload) {
    return Optional.ofNullable(
        switch (type) {
          case "message.start" -> new TurnEvent.Started();
          case "message.delta" -> new TurnEvent.Text(HermesJson.text(payload, "text"));
          // "thinking.delta" is a spinner's wording, and "reasoning.available" repeats the answer.
          case "reasoning.delta" -> new TurnEvent.Thought(HermesJson.text(payload, "text"));
          case "session.usage" -> new TurnEvent.Used(usageIn(payload));
          case "message.complete" -> ended(payload);
          case "tool.start" -> new TurnEvent.ToolUsed(ToolCallParser.fromEvent(payload, true));
          case "tool.complete" -> new TurnEvent.ToolUsed(ToolCallParser.fromEvent(payload, false));
          case "status.update" -> {
            String text = HermesJson.text(payload, "text");
            yield HermesJson.text(payload, "kind").equals("lifecycle") && !text.isBlank()
                ? new TurnEvent.Status(text)
                : null;
          }
          case "error" -> new TurnEvent.Problem(HermesJson.text(payload, "message"));
          case "session.title" -> new TurnEvent.Titled(HermesJson.text(payload, "title"));
          case "session.info" -> {
            String storedId = HermesJson.text(payload, "stored_session_id");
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
    return switch (HermesJson.text(payload, "status", "outcome")) {
      case "error", "failed" ->
          new TurnEvent.Ended(TurnEnding.FAILED, HermesJson.text(payload, "error", "text"), usage);
      case "interrupted", "cancelled" -> new TurnEvent.Ended(TurnEnding.STOPPED, "", usage);
      default -> new TurnEvent.Ended(TurnEnding.ANSWERED, HermesJson.text(payload, "text"), usage);
    };
  }
}
