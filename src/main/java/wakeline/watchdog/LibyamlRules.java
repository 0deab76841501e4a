package wakeline.watchdog;

import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.AnchorToken;
import org.yaml.snakeyaml.tokens.ScalarToken;
import org.yaml.snakeyaml.tokens.Token;

/** Syntax that SnakeYAML accepts and libyaml, which Hermes parses with, does not. */
final class LibyamlRules {
  private static final Pattern ANCHOR = Pattern.compile("[\\w-]+");
  private static final Pattern SURROGATE = Pattern.compile("\\\\(u|U0000)[dD][89a-fA-F]");
  private static final Pattern TIGHT_COLON = Pattern.compile(":[,?\\[\\]{}]");
  private static final Pattern TAB_OPENS_BLOCK =
      Pattern.compile("[|>][-+]?( [^\\r\\n]*)?\\R[ \\r\\n]*\\t");

  private LibyamlRules() {}

  /** Checks a text that SnakeYAML has already parsed. */
  static void check(String text, LoaderOptions options) throws UnsafeConfigException {
    int strayMark = text.indexOf('\uFEFF', 1);
    if (strayMark >= 0) {
      int line = (int) text.substring(0, strayMark + 1).lines().count();
      throw new UnsafeConfigException(line, "holds a byte-order mark, which is invisible");
    }
    int[] source = (text + "  ").codePoints().toArray();
    var scanner = new ScannerImpl(new StreamReader(text), options);
    int brackets = 0;
    while (!scanner.checkToken(Token.ID.StreamEnd)) {
      Token token = scanner.getToken();
      int line = token.getStartMark().getLine() + 1;
      int start = token.getStartMark().getIndex();
      brackets +=
          switch (token.getTokenId()) {
            case FlowMappingStart, FlowSequenceStart -> 1;
            case FlowMappingEnd, FlowSequenceEnd -> -1;
            default -> 0;
          };
      if (token instanceof AnchorToken anchor && !ANCHOR.matcher(anchor.getValue()).matches()) {
        throw new UnsafeConfigException(line, "has an & that does not start an anchor's name");
      }
      if (token instanceof ScalarToken scalar) {
        var spelling = new String(source, start, token.getEndMark().getIndex() + 2 - start);
        if (scalar.getStyle() == ScalarStyle.DOUBLE_QUOTED
            && SURROGATE.matcher(spelling.replace("\\\\", "")).find()) {
          throw new UnsafeConfigException(line, "escapes half of a Unicode character");
        }
        if (TAB_OPENS_BLOCK.matcher(spelling).lookingAt()) {
          throw new UnsafeConfigException(line, "opens a text that is indented with a tab");
        }
        if (scalar.getPlain() && brackets > 0 && TIGHT_COLON.matcher(spelling).find()) {
          throw new UnsafeConfigException(line, "needs a space after a colon");
        }
      }
    }
  }
}
