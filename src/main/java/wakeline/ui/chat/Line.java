package wakeline.ui.chat;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import wakeline.chat.Outgoing;

/**
 * One paragraph of the transcript.
 *
 * @param message the message that an {@link Kind#ACTIONS} line has buttons for
 */
record Line(Kind kind, String text, @Nullable Outgoing message) {
  static final Line GAP = new Line(Kind.GAP, "");

  enum Kind {
    USER_HEAD,
    /** The head of a message that needs the user. */
    USER_ALERT,
    USER,
    USER_NOTE,
    ACTIONS,
    USER_FOOT,
    AGENT_HEAD,
    AGENT,
    TOOL,
    NOTE,
    FAILURE,
    GAP;

    String styleClass() {
      return "line-" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  Line(Kind kind, String text) {
    this(kind, text, null);
  }
}
