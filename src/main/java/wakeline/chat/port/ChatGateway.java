package wakeline.chat.port;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.TurnEvent;
import wakeline.link.CallResult;
import wakeline.link.PingAck;

/** What chats need from a gateway. Calls and callbacks are on the loop, and never nest. */
public interface ChatGateway {

  void setListener(Listener listener);

  void list(Consumer<CallResult<List<ListedChat>>> done);

  /** A handle on one chat. Events flow from a successful attach until the link goes down. */
  RemoteChat chat(Consumer<TurnEvent> events);

  /** Pings now; empty unless the present socket answers promptly. */
  void ping(Consumer<Optional<PingAck>> done);

  /** Whether the proof is fresh enough to write on. */
  boolean isFresh(PingAck ack);

  /** Tells the link whether silence is suspicious. */
  void setTurnRunning(boolean running);

  /** News of the gateway as a whole. */
  interface Listener {
    void onConnected();

    void onDisconnected();

    void onChatsChanged();
  }
}
