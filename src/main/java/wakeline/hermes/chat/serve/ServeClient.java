package wakeline.hermes.chat.serve;

import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.ChatDirectory;
import wakeline.chat.port.RemoteActivity;
import wakeline.chat.port.RemoteChat;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.rest.RestReader;

/**
 * Lists and opens chats on {@code hermes serve}.
 *
 * @param rest empty if the connection only reads over REST
 */
public record ServeClient(ChatSocket socket, RestReader reader, Optional<ServeRest> rest) {

  public RemoteChat chat(Consumer<TurnEvent> events) {
    return new ServeChat(this, events);
  }

  public ChatDirectory directory() {
    return new ServeDirectory(this);
  }

  public RemoteActivity activity() {
    return new ServeActivity(socket, reader);
  }

  /**
   * Returns the REST API if the user has chosen a profile. On its socket, Hermes 0.19 takes an
   * unknown name for its own profile.
   */
  Optional<ServeRest> namedProfile() {
    return rest.filter(_ -> socket.hasNamedProfile());
  }
}
