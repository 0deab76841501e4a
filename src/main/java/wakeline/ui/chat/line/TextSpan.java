package wakeline.ui.chat.line;

import java.net.URI;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import wakeline.io.OperatingSystem;

/** Text in one style. */
public record TextSpan(String text, Set<Style> styles, @Nullable URI link) implements Span {
  public static final TextSpan NONE = plain("");

  private static final char KEYCAP = 0x20E3;

  /** On Linux, emoji have no skin tones, and JavaFX draws a box for a selector or a keycap. */
  private static final boolean OUTLINE_EMOJI = OperatingSystem.current() == OperatingSystem.LINUX;

  public enum Style {
    STRONG,
    EMPHASIS,
    STRUCK,
    MUTED,
    TIME,
    LITERAL,
    KEYWORD,
    STRING,
    NUMBER,
    COMMENT,
    NAME,
    ADDED,
    REMOVED
  }

  public static TextSpan plain(String text) {
    return new TextSpan(text, Set.of(), null);
  }

  public static TextSpan styled(Style spanStyle, String text) {
    return new TextSpan(text, Set.of(spanStyle), null);
  }

  public TextSpan withText(String other) {
    return new TextSpan(other, styles, link);
  }

  @Override
  public String displayText() {
    int plain = 0;
    while (plain < text.length() && text.charAt(plain) >= ' ' && text.charAt(plain) < KEYCAP) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    var shown = new StringBuilder();
    text.codePoints()
        .filter(it -> !isHidden(it))
        .forEach(it -> shown.appendCodePoint(it < ' ' && it != '\t' ? ' ' : it));
    return shown.toString();
  }

  @Override
  public String copyText(int from, int to) {
    return text.substring(offsetOf(from), offsetOf(to));
  }

  /** Maps a displayed column to a source offset. A hidden character stays with its emoji. */
  private int offsetOf(int column) {
    int offset = 0;
    for (int seen = 0; offset < text.length(); ) {
      int codePoint = text.codePointAt(offset);
      if (!isHidden(codePoint)) {
        if (seen >= column) {
          break;
        }
        seen += Character.charCount(codePoint);
      }
      offset += Character.charCount(codePoint);
    }
    return offset;
  }

  private static boolean isHidden(int codePoint) {
    return OUTLINE_EMOJI
        && (codePoint == 0xFE0F || codePoint == KEYCAP || Character.isEmojiModifier(codePoint));
  }
}
