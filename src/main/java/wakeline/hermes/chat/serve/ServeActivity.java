package wakeline.hermes.chat.serve;

import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LiveChat;
import wakeline.chat.model.Request;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.chat.common.LiveSessions;
import wakeline.hermes.chat.common.ServerRequests;
import wakeline.hermes.rest.RestReader;
import wakeline.hermes.wire.Dialect;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.CallResult;

/** Reads and answers the requests of chats on {@code hermes serve} that are not attached. */
final class ServeActivity extends LiveSessions {
  private static final String ONLY_THERE =
      "Hermes waits for an answer in this chat. This version takes it only from the program that started the turn.";

  /** Declining a request that Wakeline cannot show would end it for the client that can. */
  private final ServerRequests requests = new ServerRequests(socket.link(), /* declines= */ false);

  ServeActivity(ChatSocket socket, RestReader reader) {
    super(socket, reader);
  }

  /**
   * A replay does not subscribe its caller, and unlike {@code approval.pending} it has questions
   * too.
   */
  @Override
  public void requests(LiveChat chat, Consumer<CallResult<List<Request>>> callback) {
    String liveId = chat.ids().live();
    if (socket.dialect() == Dialect.OLD) {
      socket
          .deferred(callback)
          .accept(
              new CallResult.Ok<>(
                  List.of(new Request.Unanswerable("waiting:" + liveId, ONLY_THERE))));
    } else {
      socket.call(
          "session.events.since",
          HermesProtocol.session(liveId).put("last_seen", Integer.MAX_VALUE),
          CallResults.parsing(requests::openIn, callback));
    }
  }

  @Override
  public void answer(
      ChatIds chat,
      Request request,
      Request.Answer answer,
      Consumer<CallResult<Boolean>> callback) {
    requests.answer(request, answer, callback);
  }
}
