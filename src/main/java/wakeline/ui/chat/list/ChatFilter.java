package wakeline.ui.chat.list;

import java.util.Set;
import wakeline.chat.model.ChatOrigin.Kind;
import wakeline.chat.model.ListedChat;
import wakeline.chat.view.ChatListState.Row;

/** The choices of which chats the list shows. */
enum ChatFilter {
  MINE("Mine", "Your own chats appear here."),
  JOBS("Jobs", "Each run of a scheduled job appears here."),
  BOTS("Bots", "Chats from Telegram, Slack and the like appear here."),
  ALL("All", "There are no chats yet."),
  ARCHIVED(
      "Archived",
      "Archived chats appear here, with the copies of those that the gateway has dropped.");

  final String label;
  final String whenEmpty;

  ChatFilter(String label, String whenEmpty) {
    this.label = label;
    this.whenEmpty = whenEmpty;
  }

  /** Returns the kinds of chat that scrolling fetches. */
  Set<Kind> kinds() {
    return switch (this) {
      case MINE -> Set.of(Kind.OWN);
      case JOBS -> Set.of(Kind.JOB);
      case BOTS -> Set.of(Kind.BOT);
      case ALL -> Set.of(Kind.values());
      // Finding every archived run would mean fetching all the runs.
      case ARCHIVED -> Set.of(Kind.OWN, Kind.BOT);
    };
  }

  /**
   * A pinned chat of any kind counts as the user's own. One with an unsent message is never hidden.
   */
  boolean shows(Row row) {
    boolean listed = row.state() == ListedChat.State.LISTED || row.unsent() > 0;
    Kind kind = row.origin().kind();
    return switch (this) {
      case MINE -> listed && (kind == Kind.OWN || row.isPinned());
      case JOBS -> listed && kind == Kind.JOB;
      case BOTS -> listed && kind == Kind.BOT;
      case ALL -> listed;
      case ARCHIVED -> row.state() != ListedChat.State.LISTED;
    };
  }
}
