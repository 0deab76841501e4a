package wakeline.ui.desktop;

import java.util.Optional;
import wakeline.chat.model.Request;
import wakeline.chat.view.ChatNotification;
import wakeline.desktop.preferences.Preferences.Option;
import wakeline.desktop.tray.Notification;
import wakeline.health.Alarm;
import wakeline.ui.kit.Tone;

/**
 * Something that the user should hear of, and the place to see it.
 *
 * @param chatId empty for the gateway's health
 * @param headline what happened, with no word from the chat
 * @param chatTitle empty for the gateway's health
 */
record UserAlert(
    Option kind, Tone tone, String chatId, String headline, String chatTitle, String text) {

  /** Empty for a turn that was stopped, which somebody did on purpose. */
  static Optional<UserAlert> of(ChatNotification notification) {
    return switch (notification) {
      case ChatNotification.Asked forRequest -> Optional.of(forRequest(forRequest));
      case ChatNotification.Finished done ->
          switch (done.result().ending()) {
            case ANSWERED ->
                done.result().blocked()
                    ? turnAlert(
                        notification, Tone.WARN, "A command was blocked", done.result().reply())
                    : turnAlert(notification, Tone.GOOD, "Reply finished", done.result().reply());
            case FAILED ->
                turnAlert(notification, Tone.BAD, "The turn failed", done.result().problem());
            case CUT_OFF ->
                turnAlert(
                    notification,
                    Tone.BAD,
                    "The turn was cut off",
                    "The gateway ended while it ran.");
            case STOPPED -> Optional.empty();
          };
    };
  }

  static UserAlert of(Alarm alarm) {
    return health(alarm.title(), alarm.text());
  }

  static UserAlert health(String headline, String text) {
    return new UserAlert(Option.NOTIFY_HEALTH, Tone.BAD, "", headline, "", text);
  }

  /** A chat's newest alert replaces its last. Alarms stand side by side. */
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

  private static UserAlert forRequest(ChatNotification.Asked notification) {
    return switch (notification.request()) {
      case Request.Approval approval ->
          requestAlert(notification, "Approval needed", approval.command());
      case Request.Questions it when !it.questions().isEmpty() ->
          requestAlert(notification, "A question for you", it.questions().getFirst().text());
      default -> requestAlert(notification, "Waiting for you", "");
    };
  }

  private static UserAlert requestAlert(
      ChatNotification notification, String headline, String text) {
    return new UserAlert(
        Option.NOTIFY_REQUESTS,
        Tone.WARN,
        notification.chatId(),
        headline,
        notification.title(),
        text);
  }

  private static Optional<UserAlert> turnAlert(
      ChatNotification notification, Tone tone, String headline, String markdown) {
    String plain = markdown.replaceAll("(?m)^#{1,6} |```\\w*|\\*\\*|`", "");
    return Optional.of(
        new UserAlert(
            Option.NOTIFY_REPLIES,
            tone,
            notification.chatId(),
            headline,
            notification.title(),
            plain));
  }
}
