package wakeline.chat.port;

import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.TurnEvent;
import wakeline.link.PingAck;

/** What chats need from a gateway. Calls and callbacks are on the loop, and never nest. */
public interface ChatGateway {

  void setListener(Listener listener);

  /** The result must not be kept, because the next socket may speak another dialect. */
  ChatDirectory directory();

  /** The result must not be kept, as with {@link #directory}. */
  RemoteActivity activity();

  /**
   * Returns a handle on one chat. Events flow from a successful attach until the link goes down.
   */
  RemoteChat chat(Consumer<TurnEvent> events);

  /** Pings at once. The result is empty unless the current socket answers promptly. */
  void ping(Consumer<Optional<PingAck>> done);

  /** Returns whether the pong is recent enough for a prompt to be written after it. */
  boolean isFresh(PingAck ack);

  /** Returns how much has arrived of the message that the socket is receiving, or zero. */
  long incomingBytes();

  /** Lets the link know whether to expect traffic. */
  void setTurnRunning(boolean running);

  /** Lets the link know that a message is likely to follow. */
  void onTyping();

  /**
   * Tells the agent, from now on, that the user can see the pictures and files that it names. Call
   * it before the link starts.
   */
  default void announceMedia() {}

  /** Receives the events that concern all chats. */
  interface Listener {
    void onConnected();

    void onDisconnected();

    void onChatsChanged();
  }
}
