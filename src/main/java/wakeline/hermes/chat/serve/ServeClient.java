package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.ChatListPage;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.RemoteChat;
import wakeline.hermes.chat.common.ChatListParser;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.rest.RestReader;
import wakeline.io.Json;
import wakeline.link.CallResult;

/**
 * Lists and opens chats on {@code hermes serve}.
 *
 * @param rest empty if the connection only reads over REST
 */
public record ServeClient(ChatSocket socket, RestReader reader, Optional<ServeRest> rest) {

  public RemoteChat chat(Consumer<TurnEvent> events) {
    return new ServeChat(this, events);
  }

  public void list(int limit, Consumer<CallResult<ChatListPage>> callback) {
    Consumer<CallResult<JsonNode>> parse =
        result -> callback.accept(result.map(it -> page(it.path("sessions"), limit)));
    namedProfile()
        .ifPresentOrElse(
            it -> it.list(limit, parse),
            () -> socket.call("session.list", Json.object().put("limit", limit), parse));
  }

  /** The REST route appends the pinned chats that are past its limit. */
  private static ChatListPage page(JsonNode rows, int limit) {
    return new ChatListPage(
        ChatListParser.listing(rows.valueStream().limit(limit)), rows.size() < limit);
  }

  /**
   * Returns the REST API if the user has chosen a profile. On its socket, Hermes 0.19 takes an
   * unknown name for its own profile, and lists its own chats whatever the name.
   */
  Optional<ServeRest> namedProfile() {
    return rest.filter(_ -> socket.hasNamedProfile());
  }
}
