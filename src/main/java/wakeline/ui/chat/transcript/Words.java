package wakeline.ui.chat.transcript;

import java.net.URI;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import wakeline.desktop.OperatingSystem;

/** Text in one style. */
record Words(String text, Set<Ink> inks, @Nullable URI link) implements Span {
  static final Words NONE = plain("");

  private static final char KEYCAP = 0x20E3;

  /** There, emoji are outlines with no skin, and JavaFX draws a box for a selector or a keycap. */
  private static final boolean OUTLINE_EMOJI = OperatingSystem.current() == OperatingSystem.LINUX;

  enum Ink {
    STRONG,
    EMPHASIS,
    STRUCK,
    MUTED,
    LITERAL,
    KEYWORD,
    STRING,
    NUMBER,
    COMMENT,
    NAME,
    ADDED,
    REMOVED
  }

  static Words plain(String text) {
    return new Words(text, Set.of(), null);
  }

  static Words in(Ink ink, String text) {
    return new Words(text, Set.of(ink), null);
  }

  Words with(String other) {
    return new Words(other, inks, link);
  }

  @Override
  public String shown() {
    int plain = 0;
    while (plain < text.length() && text.charAt(plain) >= ' ' && text.charAt(plain) < KEYCAP) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    var shown = new StringBuilder();
    text.codePoints()
        .filter(it -> !isUnseen(it))
        .forEach(it -> shown.appendCodePoint(it < ' ' && it != '\t' ? ' ' : it));
    return shown.toString();
  }

  @Override
  public String copied(int from, int to) {
    return text.substring(offsetOf(from), offsetOf(to));
  }

  /** Where a column of the shown text is in the real one. What is unseen goes with its emoji. */
  private int offsetOf(int column) {
    int offset = 0;
    for (int seen = 0; offset < text.length(); ) {
      int letter = text.codePointAt(offset);
      if (!isUnseen(letter)) {
        if (seen >= column) {
          break;
        }
        seen += Character.charCount(letter);
      }
      offset += Character.charCount(letter);
    }
    return offset;
  }

  private static boolean isUnseen(int letter) {
    return OUTLINE_EMOJI
        && (letter == 0xFE0F || letter == KEYCAP || Character.isEmojiModifier(letter));
  }
}
