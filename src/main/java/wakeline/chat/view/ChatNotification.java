package wakeline.chat.view;

import wakeline.chat.model.Request;
import wakeline.chat.model.TurnResult;

/** An event in a chat that the user may want to be notified of. Each is reported once. */
public sealed interface ChatNotification {
  String chatId();

  String title();

  /** Returns whether it happened in the open chat while the user was looking at it. */
  boolean seen();

  /** A turn is over, however it ended. */
  record Finished(String chatId, String title, boolean seen, TurnResult result)
      implements ChatNotification {}

  /** A turn waits for the user. */
  record Asked(String chatId, String title, boolean seen, Request request)
      implements ChatNotification {}
}
