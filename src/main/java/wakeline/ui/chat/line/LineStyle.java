package wakeline.ui.chat.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The style of a whole line. The names of the kinds are also CSS classes.
 *
 * @param depth the number of lists and quotes that the line is in
 */
public record LineStyle(Kind kind, int depth, boolean quoted, boolean rightToLeft) {
  /** The stylesheet indents no further. */
  private static final int MAX_DEPTH = 6;

  public enum Kind {
    USER_HEAD,
    /** The line heads a message that needs the user. */
    USER_ALERT,
    USER,
    USER_NOTE,
    THUMBNAILS,
    ACTIONS,
    USER_FOOT,
    AGENT_HEAD,
    AGENT,
    HEADING_1,
    HEADING_2,
    HEADING_3,
    RULE,
    CODE_HEAD,
    CODE,
    CODE_FOOT,
    TABLE,
    FORMULA,
    FILE,
    TASK,
    CARD,
    /** This kind and the next three are the lines of an open card. */
    CARD_LABEL,
    CARD_CODE,
    CARD_TEXT,
    CARD_ITEM,
    NOTE,
    FAILURE,
    /** The line marks where the gateway compacted the chat. */
    DIVIDER,
    /** The line stands for messages that are not on this computer. */
    MISSING,
    /** The line separates messages. */
    GAP,
    /** The line separates the blocks of a message. */
    BREAK;

    /** Returns whether the line only frames others, and so is left out of copied text. */
    boolean isDecoration() {
      return this == ACTIONS
          || this == THUMBNAILS
          || this == USER_FOOT
          || this == CODE_HEAD
          || this == CODE_FOOT;
    }

    boolean isProse() {
      return this != CODE && this != CARD_CODE;
    }
  }

  public static LineStyle of(Kind kind) {
    return new LineStyle(kind, 0, false, false);
  }

  public LineStyle withKind(Kind other) {
    return new LineStyle(other, depth, quoted, rightToLeft);
  }

  public LineStyle nested(boolean quote) {
    return new LineStyle(kind, Math.min(depth + 1, MAX_DEPTH), quoted || quote, rightToLeft);
  }

  LineStyle withDirection(boolean fromTheRight) {
    return new LineStyle(kind, depth, quoted, fromTheRight);
  }

  public List<String> styleClasses() {
    var classes = new ArrayList<>(List.of("paragraph-text", "line-" + styleClass(kind)));
    if (depth > 0) {
      classes.add("depth-" + depth);
    }
    if (quoted) {
      classes.add("quoted");
    }
    if (rightToLeft) {
      classes.add("from-right");
    }
    return classes;
  }

  public static String styleClass(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
