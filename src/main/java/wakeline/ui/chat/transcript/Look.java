package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * How a line is set.
 *
 * @param depth how many lists and quotes it is in
 */
record Look(Kind kind, int depth, boolean quoted, boolean rightToLeft) {
  /** The stylesheet indents no further. */
  private static final int DEEPEST = 6;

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
    HEADING_1,
    HEADING_2,
    HEADING_3,
    RULE,
    CODE_HEAD,
    CODE,
    CODE_FOOT,
    TABLE,
    CARD,
    /** The lines of an open card. */
    CARD_LABEL,
    CARD_CODE,
    CARD_TEXT,
    CARD_ITEM,
    NOTE,
    FAILURE,
    /** Between messages. */
    GAP,
    /** Between the blocks of a message. */
    BREAK;

    /** Whether the line only frames others, and has no place in copied text. */
    boolean isTrim() {
      return this == ACTIONS || this == USER_FOOT || this == CODE_HEAD || this == CODE_FOOT;
    }

    boolean isProse() {
      return this != CODE && this != CARD_CODE;
    }
  }

  static Look of(Kind kind) {
    return new Look(kind, 0, false, false);
  }

  Look as(Kind other) {
    return new Look(other, depth, quoted, rightToLeft);
  }

  Look inside(boolean quote) {
    return new Look(kind, Math.min(depth + 1, DEEPEST), quoted || quote, rightToLeft);
  }

  Look running(boolean fromTheRight) {
    return new Look(kind, depth, quoted, fromTheRight);
  }

  List<String> styleClasses() {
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

  static String styleClass(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
