package wakeline.ui.fxinternals;

import static com.sun.javafx.font.CharToGlyphMapper.INVISIBLE_GLYPH_ID;
import static com.sun.javafx.font.CompositeGlyphMapper.GLYPHMASK;

import com.sun.javafx.font.FontStrike;
import com.sun.javafx.font.PGFont;
import com.sun.javafx.text.GlyphLayout;
import com.sun.javafx.text.GlyphLayoutManager;
import com.sun.javafx.text.PrismTextLayout;
import com.sun.javafx.text.TextRun;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Shapes text in segments, to avoid three faults of JavaFX 26 on Linux. JavaFX splits a surrogate
 * pair where the direction changes, and then draws neither run. It counts a pair as one character
 * within a run. It also orders the parts of a right-to-left run from the left when they need
 * different fonts.
 */
final class SegmentedGlyphLayout extends GlyphLayout {
  /** A segment is a run of words, or else one sign or emoji. */
  private static final Pattern SEGMENT =
      Pattern.compile("(?<words>[\\p{L}\\p{M}\\p{N}\\p{Zs}\\p{Cf}&&[\\x00-\\uFFFF]]++)|\\X");

  private static final char EMOJI_SELECTOR = 0xFE0F;
  private static final char JOINER = 0x200D;
  private static final char ALEF = 0x05D0;

  private record Segment(TextRun glyphs, boolean oneCharacter) {}

  /** Finds the runs in a copy of the text that has the same length and no surrogate pairs. */
  @Override
  public int breakRuns(PrismTextLayout layout, char[] text, int flags) {
    char[] copy = text.clone();
    for (int i = 0; i < text.length; i++) {
      int codePoint = Character.codePointAt(text, i);
      if (Character.isSupplementaryCodePoint(codePoint)) {
        copy[i] = withSameDirection(codePoint);
        copy[++i] = withSameDirection(codePoint);
      } else if (codePoint == EMOJI_SELECTOR) {
        // JavaFX draws a box for the selector unless the run is shaped, which a joiner forces.
        copy[i] = JOINER;
      }
    }
    return super.breakRuns(layout, copy, flags);
  }

  private static char withSameDirection(int codePoint) {
    return switch (Character.getDirectionality(codePoint)) {
      case Character.DIRECTIONALITY_LEFT_TO_RIGHT -> 'a';
      case Character.DIRECTIONALITY_RIGHT_TO_LEFT, Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC ->
          ALEF;
      default -> '!';
    };
  }

  @Override
  public void layout(TextRun run, PGFont font, FontStrike strike, char[] text) {
    List<Segment> segments = new ArrayList<>();
    Matcher matcher = SEGMENT.matcher(CharBuffer.wrap(text)).region(run.getStart(), run.getEnd());
    GlyphLayout pango = GlyphLayoutManager.getInstance();
    BiFunction<Integer, Integer, TextRun> shape =
        (from, to) -> {
          var glyphs = new TextRun(from, to - from, run.getLevel(), true, 0, null, 0, false);
          pango.layout(glyphs, font, strike, text);
          return glyphs;
        };
    try {
      while (matcher.find()) {
        TextRun glyphs = shape.apply(matcher.start(), matcher.end());
        if (matcher.start("words") < 0) {
          segments.add(new Segment(glyphs, true));
          continue;
        }
        int from = matcher.start();
        for (int to : fontChanges(glyphs)) {
          segments.add(new Segment(shape.apply(from, to), false));
          from = to;
        }
        segments.add(
            new Segment(
                from == matcher.start() ? glyphs : shape.apply(from, matcher.end()), false));
      }
    } finally {
      pango.dispose();
    }
    join(run.isLeftToRight() ? segments : segments.reversed(), run);
  }

  /**
   * Returns the offsets at which right-to-left text changes its font. JavaFX has put each font's
   * part after the previous one and numbered the parts from the end, so a part's lowest offset
   * counts the characters that follow it.
   */
  private static List<Integer> fontChanges(TextRun glyphs) {
    List<Integer> changes = new ArrayList<>();
    for (int i = 1; !glyphs.isLeftToRight() && i < glyphs.getGlyphCount(); i++) {
      if ((glyphs.getGlyphCode(i) & ~GLYPHMASK) != (glyphs.getGlyphCode(i - 1) & ~GLYPHMASK)
          && glyphs.getCharOffset(i) < glyphs.getCharOffset(i - 1)) {
        changes.add(glyphs.getEnd() - glyphs.getCharOffset(i - 1));
      }
    }
    return changes;
  }

  /** Gives the run the glyphs of these segments, which are in order from left to right. */
  private static void join(List<Segment> segments, TextRun run) {
    int count = segments.stream().mapToInt(segment -> segment.glyphs().getGlyphCount()).sum();
    var codes = new int[count];
    var offsets = new int[count];
    var positions = new float[2 * count + 2];
    int at = 0;
    for (Segment segment : segments) {
      TextRun glyphs = segment.glyphs();
      int start = glyphs.getStart() - run.getStart();
      for (int i = 0; i < glyphs.getGlyphCount(); i++, at++) {
        boolean blank = (glyphs.getGlyphCode(i) & GLYPHMASK) == 0 && glyphs.getAdvance(i) == 0;
        codes[at] = blank ? INVISIBLE_GLYPH_ID : glyphs.getGlyphCode(i);
        offsets[at] = start + (segment.oneCharacter() ? 0 : glyphs.getCharOffset(i));
        positions[2 * at + 2] = positions[2 * at] + glyphs.getAdvance(i);
      }
    }
    run.shape(count, codes, positions, offsets);
  }

  @Override
  public void dispose() {
    // Each call of layout has already released the Pango shaper.
  }
}
