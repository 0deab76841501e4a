package wakeline.chat.port;

import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnResult;

/** Receives every step once, on the loop. A published view, in contrast, may skip states. */
public interface ChatListener {

  /** This suits a front end that only shows the newest state. */
  ChatListener NONE = new ChatListener() {};

  /** A message entered the outbox or changed its state. */
  default void onMessageChanged(String chatId, OutboxMessage message) {}

  /** A message left the outbox, because its turn is over or the user withdrew it. */
  default void onMessageRemoved(String chatId, OutboxMessage message) {}

  default void onTurnEnded(String chatId, TurnResult result) {}

  default void onRequest(String chatId, Request request) {}

  /** An answer was not confirmed, and its request is open again. */
  default void onAnswerFailed(String chatId, Request request) {}

  /** The chat cannot be attached, and nothing in it moves until the user asks for another try. */
  default void onUnavailable(String chatId) {}
}
