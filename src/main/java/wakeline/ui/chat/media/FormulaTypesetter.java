package wakeline.ui.chat.media;

import static java.util.Map.entry;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scilab.forge.jlatexmath.DefaultTeXFontParser;
import org.scilab.forge.jlatexmath.TeXConstants;
import org.scilab.forge.jlatexmath.TeXFormula;
import org.scilab.forge.jlatexmath.TeXIcon;
import wakeline.io.UserFacingException;
import wakeline.ui.chat.line.Span;

/**
 * Draws LaTeX with JLaTeXMath, which loads with the first formula. It blocks, and only one thread
 * may use it.
 */
final class FormulaTypesetter {
  private static final int MAX_LENGTH = 4_000;
  private static final int MAX_SIDE = 4_000;

  /**
   * A reply is not trusted. These commands read files or URLs, change the library's state for every
   * later formula, or repeat something without limit.
   */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "\\\\(?:includegraphics|(?:re)?new(?:command|environment)|Declare|define|jlm|magnification|makeat|fatalIf|GeoGebra|[Rr]oman|longdiv|multicolumn|hdotsfor)|\\*\\s*\\{\\s*\\d+\\s*}\\s*\\{|@");

  /** The library lacks these, except {@code cases}, whose columns it runs together. */
  private static final Map<String, String> SUBSTITUTES =
      Map.ofEntries(
          entry("\\begin{cases}", "\\left\\{\\begin{array}{ll}"),
          entry("\\end{cases}", "\\end{array}\\right."),
          entry("\\begin{align*}", "\\begin{aligned}"),
          entry("\\end{align*}", "\\end{aligned}"),
          entry("\\begin{equation}", ""),
          entry("\\end{equation}", ""),
          entry("\\lvert", "\\vert"),
          entry("\\rvert", "\\vert"),
          entry("\\lVert", "\\Vert"),
          entry("\\rVert", "\\Vert"),
          entry("\\coloneqq", ":="));

  private static final Pattern COMMAND =
      Pattern.compile("\\\\(?:(?:begin|end)\\{[a-z*]+}|[A-Za-z]+|.)");

  private FormulaTypesetter() {}

  /**
   * Returns the formula in black, for use as a mask.
   *
   * @param size of the font, in pixels of the screen
   * @throws IOException if it is not to be typeset
   */
  static Bitmap typeset(Span.Formula formula, double size) throws IOException {
    if (formula.latex().length() > MAX_LENGTH || UNSAFE.matcher(formula.latex()).find()) {
      throw new UserFacingException(
          "This formula is too long, or has a command that is not allowed.");
    }
    try {
      DefaultTeXFontParser.registerFonts(false);
      TeXIcon icon =
          new TeXFormula(inKnownCommands(formula.latex()))
              .createTeXIcon(
                  formula.display() ? TeXConstants.STYLE_DISPLAY : TeXConstants.STYLE_TEXT,
                  (float) size);
      int width = icon.getIconWidth();
      int height = icon.getIconHeight();
      if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE) {
        throw new UserFacingException("This formula is too large to show.");
      }
      var pixels = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
      Graphics2D graphics = pixels.createGraphics();
      icon.setForeground(java.awt.Color.BLACK);
      icon.paintIcon(null, graphics, 0, 0);
      graphics.dispose();
      // The icon's own getBaseLine() is up to two pixels too low.
      double baseline = icon.getInsets().top + icon.getBox().getHeight() * size;
      return new Bitmap(Pixels.toImage(pixels), width, height, baseline);
    } catch (RuntimeException | StackOverflowError e) {
      // The library reports a mistake in the source with many kinds of exception.
      throw new UserFacingException("This formula cannot be typeset.", e);
    }
  }

  private static String inKnownCommands(String latex) {
    return COMMAND
        .matcher(latex)
        .replaceAll(
            it -> Matcher.quoteReplacement(SUBSTITUTES.getOrDefault(it.group(), it.group())));
  }
}
