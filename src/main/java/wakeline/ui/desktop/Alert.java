package wakeline.ui.desktop;

import java.util.Optional;
import wakeline.chat.ChatNews;
import wakeline.chat.Request;
import wakeline.desktop.Preferences.Option;
import wakeline.desktop.session.Notification;
import wakeline.health.Alarm;
import wakeline.ui.kit.Tone;

/**
 * Something that the user should hear of, and the place to see it.
 *
 * @param chatId empty for the gateway's health
 * @param headline what happened, with no word from the chat
 * @param chatTitle empty for the gateway's health
 */
record Alert(
    Option kind, Tone tone, String chatId, String headline, String chatTitle, String text) {

  /** Empty for a turn that was stopped, which somebody did on purpose. */
  static Optional<Alert> of(ChatNews news) {
    return switch (news) {
      case ChatNews.Asked asked -> Optional.of(asked(asked));
      case ChatNews.Finished done ->
          switch (done.result().ending()) {
            case ANSWERED ->
                done.result().blocked()
                    ? ended(news, Tone.WARN, "A command was blocked", done.result().reply())
                    : ended(news, Tone.GOOD, "Reply finished", done.result().reply());
            case FAILED -> ended(news, Tone.BAD, "The turn failed", done.result().problem());
            case CUT_OFF ->
                ended(news, Tone.BAD, "The turn was cut off", "The gateway ended while it ran.");
            case STOPPED -> Optional.empty();
          };
    };
  }

  static Alert of(Alarm alarm) {
    return health(alarm.title(), alarm.text());
  }

  static Alert health(String headline, String text) {
    return new Alert(Option.NOTIFY_HEALTH, Tone.BAD, "", headline, "", text);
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

  Notification notification(boolean withChatText) {
    if (!isHealth() && !withChatText) {
      return new Notification(subject(), headline, "", isUrgent());
    }
    String title = chatTitle.isBlank() ? headline : headline + ": " + chatTitle;
    return new Notification(subject(), title, text, isUrgent());
  }

  private static Alert asked(ChatNews.Asked news) {
    return switch (news.request()) {
      case Request.Approval approval -> waits(news, "Approval needed", approval.command());
      case Request.Questions it when !it.questions().isEmpty() ->
          waits(news, "A question for you", it.questions().getFirst().text());
      default -> waits(news, "Waiting for you", "");
    };
  }

  private static Alert waits(ChatNews news, String headline, String text) {
    return new Alert(
        Option.NOTIFY_REQUESTS, Tone.WARN, news.chatId(), headline, news.title(), text);
  }

  private static Optional<Alert> ended(ChatNews news, Tone tone, String headline, String markdown) {
    String plain = markdown.replaceAll("(?m)^#{1,6} |```\\w*|\\*\\*|`", "");
    return Optional.of(
        new Alert(Option.NOTIFY_REPLIES, tone, news.chatId(), headline, news.title(), plain));
  }
}
