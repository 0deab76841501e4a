package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.RemoteChat;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.chat.common.SnapshotParser;
import wakeline.io.Json;
import wakeline.link.CallResult;

/**
 * Lists and opens chats on {@code hermes serve}.
 *
 * @param rest empty if the connection makes no REST calls
 */
public record ServeClient(ChatSocket socket, ToolCallFinder toolCalls, Optional<ServeRest> rest) {

  public RemoteChat chat(Consumer<TurnEvent> events) {
    return new ServeChat(this, events);
  }

  public void list(Consumer<CallResult<List<ListedChat>>> callback) {
    Consumer<CallResult<JsonNode>> parse =
        result ->
            callback.accept(
                result.map(it -> SnapshotParser.listing(it.path("sessions").valueStream())));
    ObjectNode params = Json.object().put("limit", ChatSocket.MAX_LISTED_CHATS);
    namedProfile()
        .ifPresentOrElse(it -> it.list(parse), () -> socket.call("session.list", params, parse));
  }

  /**
   * Returns the REST API if the user has chosen a profile. On its socket, Hermes 0.19 takes an
   * unknown name for its own profile, and lists its own chats whatever the name.
   */
  Optional<ServeRest> namedProfile() {
    return rest.filter(_ -> socket.hasNamedProfile());
  }
}
