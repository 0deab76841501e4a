package wakeline.ui.chat.markdown;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.Block;
import org.commonmark.node.Code;
import org.commonmark.node.CustomBlock;
import org.commonmark.parser.Parser;
import org.commonmark.parser.SourceLine;
import org.commonmark.parser.block.AbstractBlockParser;
import org.commonmark.parser.block.BlockContinue;
import org.commonmark.parser.block.BlockStart;
import org.commonmark.parser.block.ParserState;
import org.jspecify.annotations.Nullable;

/**
 * Finds formulas between dollar signs, and between LaTeX's own brackets. Prices and shell variables
 * stay text.
 */
final class MathExtension implements Parser.ParserExtension {
  /**
   * The search for the end of a formula stops here, so that many openings cannot take quadratic
   * time.
   */
  private static final int MAX_LENGTH = 2_000;

  private static final Pattern DOUBLE_DOLLARS = Pattern.compile("\\$\\$([^$`]++)\\$\\$");

  /**
   * The formula touches both signs, and nothing follows that would make the second the start of an
   * amount or a name.
   */
  private static final Pattern DOLLARS =
      Pattern.compile("\\$(?![\\s$])([^$`\\n]++)(?<![\\s\\\\])\\$(?![\\w{($])");

  private static final Pattern PARENTHESES = Pattern.compile("(?s)\\\\\\((.+?)\\\\\\)");

  /**
   * Markdown escapes a citation's brackets in the same way, so some sign of mathematics is needed.
   */
  private static final Pattern BRACKETS =
      Pattern.compile("(?s)\\\\\\[(?=[^\\]]*?[=^_+{\\n]|\\s*\\\\\\w)(.+?)\\\\\\]");

  /**
   * What lies between two signs in “Cost ($) or price ($)”, or between two lines that rate prices
   * as “$$”.
   */
  private static final Pattern PROSE =
      Pattern.compile("(?s)\\s*|[),;].*|.*\\(|[^\\\\=^_+{]*\\n[^\\\\=^_+{]*");

  /** A formula within a paragraph. As code, it is left alone by the other extensions. */
  static final class InlineFormula extends Code {
    final boolean display;

    InlineFormula(String latex, boolean display) {
      super(latex);
      this.display = display;
    }
  }

  /**
   * A formula whose marks stand on lines of their own. Its lines could otherwise begin a list or
   * underline a heading.
   */
  static final class BlockFormula extends CustomBlock {
    final List<String> lines = new ArrayList<>();
    final String opening;
    boolean closed;

    BlockFormula(String opening) {
      this.opening = opening;
    }
  }

  @Override
  public void extend(Parser.Builder parser) {
    parser.customInlineContentParserFactory(
        new PatternParser(List.of("$", "\\(", "\\["), MAX_LENGTH, MathExtension::inline));
    parser.customBlockParserFactory(
        (state, _) -> {
          String line = restOfLine(state);
          return state.getIndent() < 4 && (line.equals("$$") || line.equals("\\["))
              ? BlockStart.of(new FormulaBlockParser(new BlockFormula(line)))
                  .atIndex(state.getLine().getContent().length())
              : BlockStart.none();
        });
  }

  private static Optional<PatternParser.Match> inline(int previous, String text) {
    for (Pattern pattern : List.of(DOUBLE_DOLLARS, DOLLARS, PARENTHESES, BRACKETS)) {
      Matcher match = pattern.matcher(text);
      boolean endsWord =
          previous == '$'
              || (pattern.equals(DOLLARS) && previous < 128 && Character.isLetterOrDigit(previous));
      if (!endsWord && match.lookingAt() && !PROSE.matcher(match.group(1)).matches()) {
        boolean display = pattern.equals(DOUBLE_DOLLARS) || pattern.equals(BRACKETS);
        return Optional.of(
            new PatternParser.Match(
                new InlineFormula(match.group(1).strip(), display), match.end()));
      }
    }
    return Optional.empty();
  }

  private static String restOfLine(ParserState state) {
    return state.getLine().getContent().toString().substring(state.getIndex()).strip();
  }

  private static final class FormulaBlockParser extends AbstractBlockParser {
    private final BlockFormula block;

    FormulaBlockParser(BlockFormula block) {
      this.block = block;
    }

    @Override
    public Block getBlock() {
      return block;
    }

    /**
     * A blank line ends a formula that was never closed, which must not swallow the rest of the
     * reply.
     */
    @Override
    public @Nullable BlockContinue tryContinue(ParserState state) {
      String line = restOfLine(state);
      String closing = block.opening.equals("$$") ? "$$" : "\\]";
      if (line.endsWith(closing)) {
        block.lines.add(line.substring(0, line.length() - closing.length()));
        block.closed = true;
        return BlockContinue.finished();
      }
      return state.isBlank() ? BlockContinue.none() : BlockContinue.atIndex(state.getIndex());
    }

    @Override
    public void addLine(SourceLine line) {
      block.lines.add(line.getContent().toString());
    }
  }
}
