package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.io.Json;
import wakeline.link.CallResult;

/**
 * Reads one chat's row in {@code session.active_list}, which is small and leaves the chat's events
 * with whichever socket has them.
 *
 * <p>On Hermes 0.19, every call that moves the events to another socket also sets the row's {@code
 * last_active}, and a running turn does not. So an unchanged time shows that they have not moved.
 */
final class LiveSessionRow {
  private final ChatSession session;
  private Optional<JsonNode> ownUse = Optional.empty();

  LiveSessionRow(ChatSession session) {
    this.session = session;
  }

  /** The result is empty if the chat is not in the gateway's memory. */
  void fetch(Consumer<CallResult<Optional<JsonNode>>> callback) {
    session.call(
        "session.active_list", Json.object(), result -> callback.accept(result.map(this::rowIn)));
  }

  /** Reads the row of the chat's last live id, which need not be attached on this socket. */
  void fetchDetached(Consumer<Optional<JsonNode>> callback) {
    session
        .socket()
        .call(
            "session.active_list",
            Json.object(),
            result ->
                callback.accept(
                    result instanceof CallResult.Ok(JsonNode list)
                        ? rowIn(list)
                        : Optional.empty()));
  }

  static boolean isBusy(Optional<JsonNode> row) {
    return row.filter(it -> !Json.text(it, "status").equals("idle")).isPresent();
  }

  /** Records the time of the call by which this socket has just taken the events. */
  void noteOwnUse() {
    ownUse = Optional.empty();
    fetch(result -> ownUse = lastUseIfBusy(result));
  }

  /** Runs the listener unless a turn runs and nobody has used the chat since this socket did. */
  void checkUnusedByOthers(Runnable onMayBeUsed) {
    fetch(
        result -> {
          if (ownUse.isEmpty() || !ownUse.equals(lastUseIfBusy(result))) {
            onMayBeUsed.run();
          }
        });
  }

  private static Optional<JsonNode> lastUseIfBusy(CallResult<Optional<JsonNode>> result) {
    return result instanceof CallResult.Ok(Optional<JsonNode> row) && isBusy(row)
        ? row.map(it -> it.path("last_active")).filter(JsonNode::isNumber)
        : Optional.empty();
  }

  private Optional<JsonNode> rowIn(JsonNode activeList) {
    return find(activeList, session.id());
  }

  static Optional<JsonNode> find(JsonNode activeList, String liveId) {
    return activeList
        .path("sessions")
        .valueStream()
        .filter(row -> Json.text(row, "id").equals(liveId))
        .findFirst();
  }
}
