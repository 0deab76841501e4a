package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LiveChat;
import wakeline.chat.model.RequestTimeouts;
import wakeline.chat.port.RemoteActivity;
import wakeline.hermes.rest.RestReader;
import wakeline.hermes.wire.Dialect;
import wakeline.io.Json;
import wakeline.link.CallResult;

/** Reads which turns run and how long their requests wait, which is the same in every dialect. */
public abstract class LiveSessions implements RemoteActivity {
  private static final Duration SUDO_TIMEOUT = Duration.ofMinutes(2);

  /** Hermes waits this long wherever no setting applies. */
  private static final Duration FIXED_TIMEOUT = Duration.ofMinutes(5);

  protected final ChatSocket socket;
  private final RestReader reader;

  private record LiveRow(String id, String sessionKey, String status) {}

  protected LiveSessions(ChatSocket socket, RestReader reader) {
    this.socket = socket;
    this.reader = reader;
  }

  @Override
  public void running(Consumer<CallResult<List<LiveChat>>> callback) {
    socket.call(
        "session.active_list",
        socket.withProfile(Json.object()),
        CallResults.parsing(LiveSessions::parseRunning, callback));
  }

  private static List<LiveChat> parseRunning(JsonNode reply) {
    return reply
        .path("sessions")
        .valueStream()
        .map(row -> Json.read(row, LiveRow.class))
        .filter(row -> List.of("working", "waiting").contains(row.status()))
        .map(
            row ->
                new LiveChat(
                    new ChatIds(row.sessionKey().isEmpty() ? row.id() : row.sessionKey(), row.id()),
                    row.status().equals("waiting")))
        .toList();
  }

  @Override
  public boolean showsApprovals() {
    return socket.dialect() != Dialect.OLD;
  }

  @Override
  public void timeouts(Consumer<CallResult<RequestTimeouts>> callback) {
    if (socket.dialect() != Dialect.OLD) {
      get("/api/config", result -> callback.accept(result.map(LiveSessions::currentTimeouts)));
      return;
    }
    get(
        "/api/status",
        CallResults.chain(
            callback,
            status ->
                get(
                    "/api/config",
                    result ->
                        callback.accept(
                            result.map(
                                config -> oldTimeouts(Json.text(status, "version"), config))))));
  }

  private void get(String route, Consumer<CallResult<JsonNode>> callback) {
    reader.get(route, _ -> {}, callback);
  }

  /** Before 0.19, Hermes has {@code approvals.timeout} and does not apply it to these requests. */
  private static RequestTimeouts oldTimeouts(String version, JsonNode config) {
    Duration approval =
        version.startsWith("0.18.") ? FIXED_TIMEOUT : seconds(config.at("/approvals/timeout"));
    return new RequestTimeouts(approval, FIXED_TIMEOUT, SUDO_TIMEOUT, FIXED_TIMEOUT);
  }

  private static RequestTimeouts currentTimeouts(JsonNode config) {
    JsonNode question =
        config.path("clarify").hasNonNull("timeout")
            ? config.at("/clarify/timeout")
            : config.at("/agent/clarify_timeout");
    return new RequestTimeouts(
        seconds(config.at("/approvals/timeout")), seconds(question), SUDO_TIMEOUT, FIXED_TIMEOUT);
  }

  private static Duration seconds(JsonNode value) {
    return Duration.ofSeconds(value.asInt());
  }
}
