package wakeline.ui.chat.transcript;

import java.net.URI;
import java.text.Bidi;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.desktop.OperatingSystem;

/** Text in one style. */
record Words(String text, Set<Ink> inks, @Nullable URI link) implements Span {
  static final Words NONE = plain("");

  private static final char KEYCAP = 0x20E3;

  /** There, emoji are outlines with no skin, and JavaFX draws a box for a selector or a keycap. */
  private static final boolean OUTLINE_EMOJI = OperatingSystem.current() == OperatingSystem.LINUX;

  private static final Pattern PICTURES =
      Pattern.compile(
          "(?:[\\p{IsExtended_Pictographic}\\x{10000}-\\x{10FFFF}][\\u200D\\uFE0F]*+)++");

  private static final Pattern SIGN = Pattern.compile("[\\p{P}\\p{S}]\\p{M}*+");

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

  /**
   * The same words in the pieces that JavaFX on Linux must shape one by one. It miscounts a
   * surrogate pair that is shaped along with other text, and cuts one in two where the direction
   * changes. And it sets right-to-left letters and signs out of order if they are in two fonts.
   */
  List<Words> pieces() {
    boolean pictured = text.codePointCount(0, text.length()) != text.length();
    return (pictured ? apart(PICTURES, text) : Stream.of(text))
        .flatMap(it -> hasRightToLeft(it) ? apart(SIGN, it) : Stream.of(it))
        .map(this::with)
        .toList();
  }

  private static boolean hasRightToLeft(String text) {
    return Bidi.requiresBidi(text.toCharArray(), 0, text.length());
  }

  private static Stream<String> apart(Pattern pattern, String text) {
    return Stream.of(pattern.splitWithDelimiters(text, 0));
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
