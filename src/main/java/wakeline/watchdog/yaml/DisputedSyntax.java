package wakeline.watchdog.yaml;

import static wakeline.watchdog.yaml.PythonYamlParser.PYYAML;
import static wakeline.watchdog.yaml.PythonYamlParser.RUAMEL;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.AnchorToken;
import org.yaml.snakeyaml.tokens.ScalarToken;
import org.yaml.snakeyaml.tokens.Token;
import wakeline.watchdog.yaml.PythonYamlParser.Objection;

/** Finds syntax on which SnakeYAML and the parsers of Hermes disagree. */
final class DisputedSyntax {
  private static final Pattern ESCAPE = Pattern.compile("\\\\[\\\\/\\t]");
  private static final Pattern INDENT_OR_TAB = Pattern.compile("(?m)^[ \\t]++|\\t");
  private static final Pattern ANCHOR_OR_ALIAS = Pattern.compile("(?<=[\\s\\[,])[&*][\\w.-]++");

  private static final Pattern ANCHOR = Pattern.compile("&[\\w-]+");
  private static final Pattern SURROGATE = Pattern.compile("\\\\(u|U0000)[dD][89a-fA-F]");
  private static final Pattern TIGHT_COLON = Pattern.compile(":[,?\\[\\]{}]");
  private static final Pattern TAB_OPENS_BLOCK =
      Pattern.compile("[|>][-+]?( [^\\r\\n]*)?\\R[ \\r\\n]*\\t");
  private static final Pattern COMMENT_OR_TAB = Pattern.compile("#[^\\r\\n]*|\\t");
  private static final String TAB = "has a tab where only spaces may stand";

  private final int[] source;
  private final List<Objection> objections = new ArrayList<>();

  private DisputedSyntax(String text) {
    source = (text + "  ").codePoints().toArray();
  }

  /**
   * Returns the text with a stand-in for each spelling that only SnakeYAML rejects. Every character
   * keeps its place, so a position in this text is one in the original. No number or switch is
   * affected.
   */
  static String forSnakeYaml(String text) {
    String escaped =
        ESCAPE
            .matcher(text)
            .replaceAll(
                it -> Matcher.quoteReplacement(it.group().replace("\\/", "//").replace('\t', 't')));
    String spaced =
        INDENT_OR_TAB
            .matcher(escaped)
            .replaceAll(it -> isIndent(escaped, it.start()) ? it.group() : " ");
    return ANCHOR_OR_ALIAS.matcher(spaced).replaceAll(it -> it.group().replace('.', '_'));
  }

  private static boolean isIndent(String text, int at) {
    return at == 0 || text.charAt(at - 1) == '\n' || text.charAt(at - 1) == '\r';
  }

  /**
   * Takes a text that SnakeYAML has already parsed in the form that {@link #forSnakeYaml} gives.
   */
  static List<Objection> in(String text, LoaderOptions options) {
    var found = new DisputedSyntax(text);
    var scanner = new ScannerImpl(new StreamReader(forSnakeYaml(text)), options);
    int brackets = 0;
    int end = 0;
    Token previous = scanner.getToken();
    while (previous.getTokenId() != Token.ID.StreamEnd) {
      scanner.checkToken();
      Token token = scanner.getToken();
      int start = Math.max(end, token.getStartMark().getIndex());
      if (previous.getTokenId() == Token.ID.BlockEntry) {
        found.checkTabs(end, start, PythonYamlParser.values());
      } else if (brackets > 0) {
        found.checkTabs(end, start, PYYAML);
      } else {
        found.checkTabs(end, start, PYYAML, RUAMEL);
      }
      end = Math.max(end, token.getEndMark().getIndex());
      brackets +=
          switch (token.getTokenId()) {
            case FlowMappingStart, FlowSequenceStart -> 1;
            case FlowMappingEnd, FlowSequenceEnd -> -1;
            default -> 0;
          };
      if (token instanceof AnchorToken && !ANCHOR.matcher(found.text(start, end)).matches()) {
        found.add(start, "has an & that does not start an anchor's name", PYYAML);
      }
      if (token instanceof ScalarToken scalar) {
        found.checkScalar(scalar, start, end, brackets > 0);
      }
      previous = token;
    }
    return found.objections;
  }

  private void checkScalar(ScalarToken scalar, int start, int end, boolean inBrackets) {
    String spelling = text(start, end + 2);
    if (scalar.getPlain()) {
      if (text(start, end).contains("\t")) {
        add(start, TAB, PYYAML, RUAMEL);
      }
      if (spelling.startsWith("\uFEFF") && scalar.getStartMark().getColumn() == 0) {
        add(start, "holds a byte-order mark, which is invisible", PYYAML);
      }
      if (inBrackets && TIGHT_COLON.matcher(spelling).find()) {
        add(start, "needs a space after a colon", PYYAML);
      }
    } else if (scalar.getStyle() == ScalarStyle.DOUBLE_QUOTED) {
      if (SURROGATE.matcher(spelling.replace("\\\\", "")).find()) {
        add(start, "escapes half of a Unicode character", PYYAML);
      }
    } else if (scalar.getStyle() != ScalarStyle.SINGLE_QUOTED) {
      String heading = spelling.lines().findFirst().orElseThrow();
      checkTabs(start, start + heading.codePointCount(0, heading.length()), PYYAML, RUAMEL);
      if (TAB_OPENS_BLOCK.matcher(spelling).lookingAt()) {
        add(start, "opens a text that is indented with a tab", PYYAML);
      }
    }
  }

  /** The range must hold no value. Every parser allows a tab inside a comment. */
  private void checkTabs(int from, int to, PythonYamlParser... parsers) {
    String stretch = text(from, to);
    COMMENT_OR_TAB
        .matcher(stretch)
        .results()
        .filter(it -> it.group().equals("\t"))
        .findFirst()
        .ifPresent(it -> add(from + stretch.codePointCount(0, it.start()), TAB, parsers));
  }

  /** One objection of a kind is enough, and finding its line takes a pass over the text. */
  private void add(int index, String problem, PythonYamlParser... parsers) {
    if (objections.stream()
        .noneMatch(it -> it.problem().equals(problem) && it.parsers().size() == parsers.length)) {
      objections.add(new Objection((int) text(0, index + 1).lines().count(), problem, parsers));
    }
  }

  private String text(int from, int to) {
    return new String(source, from, to - from);
  }
}
