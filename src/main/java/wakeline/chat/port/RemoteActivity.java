package wakeline.chat.port;

import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LiveChat;
import wakeline.chat.model.Request;
import wakeline.chat.model.RequestTimeouts;
import wakeline.link.CallResult;

/**
 * The turns that a gateway runs for any client. Nothing here takes a chat's events from the client
 * that has them. Calls and callbacks are on the loop.
 */
public interface RemoteActivity {

  void running(Consumer<CallResult<List<LiveChat>>> done);

  /** Returns false if a turn may wait for an approval without {@link LiveChat#waits} showing it. */
  boolean showsApprovals();

  void requests(LiveChat chat, Consumer<CallResult<List<Request>>> done);

  /** The result is false if the request was no longer waiting. */
  void answer(
      ChatIds chat, Request request, Request.Answer answer, Consumer<CallResult<Boolean>> done);

  void timeouts(Consumer<CallResult<RequestTimeouts>> done);
}
