package wakeline.chat;

/** Every step, once, for a listener that must miss none. Called on the loop. */
public interface ChatJournal {

  /** For a front end that only shows the newest state. */
  ChatJournal NONE = new ChatJournal() {};

  /** A message entered the outbox or changed its state. */
  default void delivery(String chatId, Outgoing message) {}

  /** A message left the outbox: its turn is over, or the user withdrew it. */
  default void left(String chatId, Outgoing message) {}

  default void finished(String chatId, TurnResult result) {}

  default void asked(String chatId, Request request) {}

  /** An answer was not confirmed, and its request is open again. */
  default void answerFailed(String chatId, Request request) {}

  /** The chat cannot be attached, and nothing in it moves until the user asks for another try. */
  default void unavailable(String chatId) {}
}
