package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.regex.Pattern;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.model.Usage;
import wakeline.io.Json;

/** Reads the events that build a turn. Events that Wakeline does not use give nothing. */
public final class TurnEventParser {
  public static final String NO_REPLY = "The model gave no answer.";

  /**
   * Hermes completes a turn without an answer as a success, and explains it in the reply's place. A
   * build that lacks its translations sends the explanation's key.
   */
  private static final Pattern EMPTY_REPLY =
      Pattern.compile("⚠️ No reply: |explainer\\.no_reply_prefix|\\(empty\\)\\z");

  private record UsageFields(long contextUsed, long contextMax, long total, double costUsd) {}

  private TurnEventParser() {}

  public static Optional<TurnEvent> parse(String type, JsonNode payload) {
    return Optional.ofNullable(
        switch (type) {
          case "message.start" -> new TurnEvent.Started();
          case "message.delta" -> new TurnEvent.Text(Json.text(payload, "text"));
          // "thinking.delta" is a spinner's wording, and "reasoning.available" repeats the answer.
          case "reasoning.delta" -> new TurnEvent.Thought(Json.text(payload, "text"));
          case "session.usage" -> new TurnEvent.Used(usageIn(payload));
          case "message.complete" -> ended(payload);
          case "tool.start" -> new TurnEvent.ToolUsed(ToolCallParser.fromEvent(payload, true));
          case "tool.complete" -> new TurnEvent.ToolUsed(ToolCallParser.fromEvent(payload, false));
          case "status.update" -> {
            String text = Json.text(payload, "text");
            yield Json.text(payload, "kind").equals("lifecycle") && !text.isBlank()
                ? new TurnEvent.Status(text)
                : null;
          }
          case "subagent.start", "subagent.tool", "subagent.complete" ->
              TaskCalls.parseEvent(type, payload);
          case "error" -> new TurnEvent.Problem(Json.text(payload, "message"));
          case "session.title" -> new TurnEvent.Titled(Json.text(payload, "title"));
          case "session.info" -> {
            String storedId = Json.text(payload, "stored_session_id");
            yield storedId.isEmpty() ? null : new TurnEvent.Moved(storedId);
          }
          case "request.cancel" ->
              new TurnEvent.Withdrawn(
                  Json.text(payload, "id"), !Json.text(payload, "reason").equals("resolved"));
          default -> null;
        });
  }

  public static Usage usageIn(JsonNode holder) {
    UsageFields usage = Json.read(holder.path("usage"), UsageFields.class);
    return new Usage(
        Math.max(0, usage.contextUsed()),
        usage.contextUsed() > 0 ? usage.contextMax() : 0,
        Math.max(0, usage.total()),
        Double.isFinite(usage.costUsd()) ? Math.max(0, usage.costUsd()) : 0);
  }

  private static TurnEvent ended(JsonNode payload) {
    Usage usage = usageIn(payload);
    // Early canonical builds send "outcome" in place of "status", with values of their own.
    return switch (Json.text(payload, "status", "outcome")) {
      case "error", "failed" ->
          new TurnEvent.Ended(TurnEnding.FAILED, Json.text(payload, "error", "text"), usage);
      case "interrupted", "cancelled" -> new TurnEvent.Ended(TurnEnding.STOPPED, "", usage);
      default -> {
        String text = Json.text(payload, "text");
        yield EMPTY_REPLY.matcher(text).lookingAt()
            ? new TurnEvent.Ended(TurnEnding.FAILED, NO_REPLY, usage)
            : new TurnEvent.Ended(TurnEnding.ANSWERED, text, usage);
      }
    };
  }
}
