package wakeline.hermes.chat.canonical;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LiveChat;
import wakeline.chat.model.Request;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.chat.common.LiveSessions;
import wakeline.hermes.chat.common.ServerRequests;
import wakeline.hermes.chat.common.SessionClient;
import wakeline.hermes.rest.RestReader;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.CallResult;

/** Reads and answers the requests of canonical chats that are not attached. */
final class CanonicalActivity extends LiveSessions {
  private final ServerRequests serverRequests =
      new ServerRequests(socket.link(), /* declines= */ false);

  CanonicalActivity(ChatSocket socket, RestReader reader) {
    super(socket, reader);
  }

  /** Only a viewer may answer, and a further viewer takes nothing from the others. */
  @Override
  public void requests(LiveChat chat, Consumer<CallResult<List<Request>>> callback) {
    socket.call(
        "session.resume",
        new Unattached(socket, chat.ids()).params().put("omit_messages", true),
        CallResults.parsing(this::parse, callback));
  }

  private List<Request> parse(JsonNode snapshot) {
    return Stream.concat(
            snapshot.path("prompts").valueStream().map(CanonicalRequests::request),
            serverRequests.openIn(snapshot).stream())
        .toList();
  }

  @Override
  public void answer(
      ChatIds chat,
      Request request,
      Request.Answer answer,
      Consumer<CallResult<Boolean>> callback) {
    if (CanonicalRequests.owns(request)) {
      new CanonicalRequests(new Unattached(socket, chat))
          .answer(request, answer, socket.deferred(callback));
    } else {
      serverRequests.respond(request, answer, socket.deferred(callback));
    }
  }

  private record Unattached(ChatSocket socket, ChatIds ids) implements SessionClient {
    @Override
    public ObjectNode params() {
      return socket.withProfile(HermesProtocol.session(ids.live()));
    }

    @Override
    public void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback) {
      socket.call(method, params, callback);
    }
  }
}
