package wakeline.ui.alert;

import wakeline.desktop.preferences.Preferences.Option;
import wakeline.desktop.tray.Notification;
import wakeline.inbox.InboxItem;
import wakeline.ui.inbox.InboxPane;
import wakeline.ui.kit.Tone;

/**
 * An item of the inbox that the user is notified of.
 *
 * @param gatewayName empty while there is only one gateway
 */
record UserAlert(String connectionId, String gatewayName, InboxItem item) {

  /** An alert replaces the one with the same subject. */
  String subject() {
    return connectionId + " " + item.key();
  }

  /** Returns the preference that allows such alerts. */
  Option option() {
    return switch (item.kind()) {
      case APPROVAL, QUESTION, MESSAGE -> Option.NOTIFY_REQUESTS;
      case REPLY, JOB -> Option.NOTIFY_REPLIES;
      case ALARM -> Option.NOTIFY_HEALTH;
    };
  }

  Tone tone() {
    return InboxPane.toneOf(item);
  }

  boolean isUrgent() {
    return option() != Option.NOTIFY_REPLIES;
  }

  Notification toNotification(boolean withChatText) {
    String headline = (gatewayName.isEmpty() ? "" : gatewayName + ": ") + item.summary().headline();
    if (item.kind() != InboxItem.Kind.ALARM && !withChatText) {
      return new Notification(subject(), headline, "", isUrgent());
    }
    String chat =
        item.chat()
            .map(InboxItem.ChatLink::title)
            .filter(it -> !it.isBlank())
            .map(it -> ": " + it)
            .orElse("");
    return new Notification(subject(), headline + chat, item.summary().text(), isUrgent());
  }
}
