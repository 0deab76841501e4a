package wakeline.chat.view;

import wakeline.chat.model.ListedChat;
import wakeline.chat.model.TurnResult;

/** An event in a chat that bears on what the user has yet to see. Each is reported once. */
public sealed interface ChatNotification {

  /**
   * A turn that Wakeline followed is over, however it ended.
   *
   * @param seen whether that was in the open chat while the user was looking at it
   */
  record Finished(String chatId, String title, boolean seen, TurnResult result)
      implements ChatNotification {}

  /** A turn of another client or of a job is over. */
  record FinishedElsewhere(String chatId, ListedChat chat, TurnResult result)
      implements ChatNotification {}

  /** The user has looked at the chat, or it has been deleted. */
  record Read(String chatId) implements ChatNotification {}
}
