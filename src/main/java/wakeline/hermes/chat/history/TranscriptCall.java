package wakeline.hermes.chat.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.port.RemoteChat.FetchFailed;
import wakeline.chat.port.RemoteChat.Fetched;
import wakeline.chat.port.RemoteChat.PageResult;
import wakeline.chat.port.RemoteChat.StaleCursor;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.io.Json;
import wakeline.link.CallResult;

/** Builds and reads one call of the canonical {@code session.transcript}, newest page first. */
public record TranscriptCall(String cursor, int limit) {
  public static final String METHOD = "session.transcript";

  /** Adds this call's parameters to those that name the chat. */
  public ObjectNode params(ObjectNode chat) {
    chat.put("order", "latest").put("limit", Math.clamp(limit, 1, MessagePage.MAX_SIZE));
    return isNewest() ? chat : chat.put("cursor", cursor);
  }

  public PageResult read(CallResult<JsonNode> result) {
    return switch (result) {
      // Hermes answers a cursor that has lapsed with the newest page.
      case CallResult.Ok(JsonNode reply) when !isNewest() && reply.path("reset").booleanValue() ->
          new StaleCursor();
      case CallResult.Ok(JsonNode reply) when reply.path("rows").isArray() ->
          new Fetched(messagesIn(reply).parse());
      case CallResult.Ok<?> _ -> new FetchFailed("The gateway's answer holds no messages.");
      case CallResult.Rejected<?> rejected ->
          switch (ErrorReasons.reason(rejected)) {
            case ErrorReasons.NOT_FOUND ->
                isNewest()
                    ? new Fetched(new MessagePage(List.of(), "", true).parse())
                    : new StaleCursor();
            case String reason when reason.equals(ErrorReasons.INVALID) && !isNewest() ->
                new StaleCursor();
            default -> new FetchFailed("Hermes says: " + rejected.message());
          };
      case CallResult.Failed<?> failed -> new FetchFailed(failed.message());
      case CallResult.MayHaveArrived<?> lost -> new FetchFailed(lost.failure().message());
      case CallResult.NeverSent<?> _ -> new FetchFailed(HistoryReader.NOT_CONNECTED);
    };
  }

  private boolean isNewest() {
    return cursor.equals(HistoryPage.NEWEST);
  }

  static MessagePage messagesIn(JsonNode reply) {
    return new MessagePage(
        reply.path("rows").valueStream().map(StoredMessage::of).toList(),
        Json.text(reply, "next_cursor"),
        true);
  }
}
