package wakeline.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.link.CallResult;
import wakeline.link.PingAck;

/** What chats need from a gateway. Calls and callbacks are on the loop, and never nest. */
public interface ChatGateway {

  void listen(Listener listener);

  void list(Consumer<CallResult<List<ListedChat>>> done);

  /** A handle on one chat. Events flow from a successful attach until the link goes down. */
  RemoteChat chat(Consumer<TurnEvent> events);

  /** Pings now; empty unless the present socket answers promptly. */
  void prove(Consumer<Optional<PingAck>> done);

  /** Whether the proof is fresh enough to write on. */
  boolean stillHolds(PingAck ack);

  /** Tells the link whether silence is suspicious. */
  void setTurnRunning(boolean running);

  /** News of the gateway as a whole. */
  interface Listener {
    void linked();

    void unlinked();

    void chatsChanged();
  }
}
