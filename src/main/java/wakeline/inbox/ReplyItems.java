package wakeline.inbox;

import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.view.ChatNotification;
import wakeline.inbox.InboxItem.ChatLink;
import wakeline.inbox.InboxItem.Kind;
import wakeline.inbox.InboxItem.Level;
import wakeline.inbox.InboxItem.Summary;
import wakeline.io.CodePoints;
import wakeline.loop.Clock;

/** Keeps an item for the last turn of each chat and job that the user has not seen. */
record ReplyItems(Inbox inbox, Clock clock) {
  static final String JOB_RESULT = "A job has a result";

  private static final int MAX_TEXT_LENGTH = 500;

  private static final Pattern MARKDOWN = Pattern.compile("(?m)^#{1,6} |```\\w*|\\*\\*|`");

  void update(ChatNotification notification) {
    switch (notification) {
      case ChatNotification.Read(String chatId) ->
          inbox.removeIf(
              it -> !it.kind().needsUser() && it.chat().isPresent() && it.chatId().equals(chatId));
      case ChatNotification.Finished it when it.seen() ->
          update(new ChatNotification.Read(it.chatId()));
      case ChatNotification.Finished it ->
          summary(it.result())
              .ifPresent(
                  summary ->
                      inbox.announce(
                          reply(new ChatLink(it.chatId(), it.title()), clock.wall(), summary)));
      case ChatNotification.FinishedElsewhere(
              String chatId,
              ListedChat chat,
              TurnResult result) -> {
        var link = new ChatLink(chatId, chat.title());
        if (chat.origin().kind() == ChatOrigin.Kind.JOB) {
          if (result.ending() == TurnEnding.FAILED) {
            jobFailed(chat, link, result);
          } else {
            jobRan(chat, link, result);
          }
        } else {
          // The user may be reading this reply in the other client, so it makes no notification.
          summary(result).ifPresent(summary -> inbox.put(reply(link, chat.activeAt(), summary)));
        }
      }
    }
  }

  /** A job can run every minute, so only a result that follows no unread one is announced. */
  private void jobRan(ListedChat run, ChatLink link, TurnResult result) {

    Summary summary =
        result.ending() == TurnEnding.ANSWERED
            ? new Summary(Level.GOOD, JOB_RESULT, plain(result.reply()))
            : new Summary(
                Level.WARN,
                "A job ran, but Wakeline cannot tell how it ended",
                plain(result.reply()));
    var item =
        new InboxItem(
            "job " + run.origin().jobId(), Kind.JOB, run.activeAt(), summary, Optional.of(link));
    Optional<InboxItem> before = inbox.find(item.key());
    if (before.isEmpty()) {
      inbox.announce(item);
    } else if (!before.get().at().isAfter(item.at())) {
      inbox.put(item);
    }
  }

  /** The job's own record replaces this item, but a job that runs once may have removed itself. */
  private void jobFailed(ListedChat run, ChatLink link, TurnResult result) {
    String key = HealthItems.JOB_FAILURE + run.origin().jobId();
    if (inbox.find(key).isEmpty()) {
      var summary = new Summary(Level.BAD, HealthItems.JOB_FAILED, start(result.problem()));
      inbox.put(new InboxItem(key, Kind.JOB, run.activeAt(), summary, Optional.of(link)));
    }
  }

  private static InboxItem reply(ChatLink chat, Instant at, Summary summary) {
    return new InboxItem("reply " + chat.id(), Kind.REPLY, at, summary, Optional.of(chat));
  }

  /** Returns nothing for a turn that was stopped from here, since the user knows of that. */
  private static Optional<Summary> summary(TurnResult turn) {
    return switch (turn.ending()) {
      case ANSWERED ->
          Optional.of(
              turn.blocked()
                  ? new Summary(
                      Level.WARN, "A command was blocked and did not run", plain(turn.reply()))
                  : new Summary(Level.GOOD, "Reply finished", plain(turn.reply())));
      case FAILED -> Optional.of(new Summary(Level.BAD, "The turn failed", start(turn.problem())));
      case CUT_OFF ->
          Optional.of(
              new Summary(
                  Level.BAD, "The turn was cut off", "The chat server stopped during the turn."));
      case UNKNOWN ->
          Optional.of(
              new Summary(
                  Level.WARN,
                  "A turn has ended, but Wakeline cannot tell how",
                  plain(turn.reply())));
      case STOPPED ->
          Optional.of(new Summary(Level.WARN, "The turn was stopped", start(turn.problem())))
              .filter(_ -> !turn.problem().isEmpty());
    };
  }

  private static String plain(String markdown) {
    return MARKDOWN.matcher(start(markdown)).replaceAll("");
  }

  static String start(String text) {
    String start = CodePoints.truncate(text, MAX_TEXT_LENGTH);
    return start.strip() + (start.length() < text.length() ? "…" : "");
  }
}
