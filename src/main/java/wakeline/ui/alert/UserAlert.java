package wakeline.ui.alert;

import java.util.Optional;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnResult;
import wakeline.chat.view.ChatNotification;
import wakeline.desktop.preferences.Preferences.Option;
import wakeline.desktop.tray.Notification;
import wakeline.health.Alarm;
import wakeline.ui.kit.Tone;

/**
 * An event that the user should be notified of.
 *
 * @param chatId empty for the gateway's health
 * @param headline what happened, with no text from the chat
 * @param chatTitle empty for the gateway's health
 */
record UserAlert(
    Option kind, Tone tone, String chatId, String headline, String chatTitle, String text) {

  /** Returns empty for a stopped turn, since somebody stopped it on purpose. */
  static Optional<UserAlert> of(ChatNotification notification) {
    return switch (notification) {
      case ChatNotification.Asked asked -> Optional.of(forRequest(asked));
      case ChatNotification.Finished finished -> forTurn(finished, finished.result());
    };
  }

  static UserAlert of(Alarm alarm) {
    return health(alarm.title(), alarm.text());
  }

  static UserAlert health(String headline, String text) {
    return new UserAlert(Option.NOTIFY_HEALTH, Tone.BAD, "", headline, "", text);
  }

  /** An alert replaces the one with the same subject, which is its chat or its alarm's title. */
  String subject() {
    return isHealth() ? "health " + headline : "chat " + chatId;
  }

  boolean isHealth() {
    return kind == Option.NOTIFY_HEALTH;
  }

  boolean isUrgent() {
    return kind != Option.NOTIFY_REPLIES;
  }

  Notification toNotification(boolean withChatText) {
    if (!isHealth() && !withChatText) {
      return new Notification(subject(), headline, "", isUrgent());
    }
    String title = chatTitle.isBlank() ? headline : headline + ": " + chatTitle;
    return new Notification(subject(), title, text, isUrgent());
  }

  private static UserAlert forRequest(ChatNotification.Asked chat) {
    return switch (chat.request()) {
      case Request.Approval approval -> request(chat, "Approval needed", approval.command());
      case Request.Questions it when !it.questions().isEmpty() ->
          request(chat, "A question for you", it.questions().getFirst().text());
      default -> request(chat, "Waiting for you", "");
    };
  }

  private static Optional<UserAlert> forTurn(ChatNotification chat, TurnResult turn) {
    return switch (turn.ending()) {
      case ANSWERED ->
          turn.blocked()
              ? ended(chat, Tone.WARN, "A command was blocked", turn.reply())
              : ended(chat, Tone.GOOD, "Reply finished", turn.reply());
      case FAILED -> ended(chat, Tone.BAD, "The turn failed", turn.problem());
      case CUT_OFF ->
          ended(chat, Tone.BAD, "The turn was cut off", "The gateway ended while it ran.");
      case UNKNOWN -> ended(chat, Tone.WARN, "The turn is over", "How it ended is not known.");
      case STOPPED -> Optional.empty();
    };
  }

  private static UserAlert request(ChatNotification chat, String headline, String text) {
    return new UserAlert(
        Option.NOTIFY_REQUESTS, Tone.WARN, chat.chatId(), headline, chat.title(), text);
  }

  private static Optional<UserAlert> ended(
      ChatNotification chat, Tone tone, String headline, String markdown) {
    String plain = markdown.replaceAll("(?m)^#{1,6} |```\\w*|\\*\\*|`", "");
    return Optional.of(
        new UserAlert(Option.NOTIFY_REPLIES, tone, chat.chatId(), headline, chat.title(), plain));
  }
}
