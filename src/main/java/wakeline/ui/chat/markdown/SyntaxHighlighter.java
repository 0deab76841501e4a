package wakeline.ui.chat.markdown;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import javax.swing.text.Segment;
import org.fife.ui.rsyntaxtextarea.Token;
import org.fife.ui.rsyntaxtextarea.TokenMaker;
import org.fife.ui.rsyntaxtextarea.TokenMakerFactory;
import org.fife.ui.rsyntaxtextarea.TokenTypes;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.StyledLine;
import wakeline.ui.chat.line.TextSpan;
import wakeline.ui.chat.line.TextSpan.Style;

/**
 * Colours code with RSyntaxTextArea's lexers. It remembers the last block, so that one that grows
 * costs only its new lines.
 */
final class SyntaxHighlighter {
  /** Minified code would be thousands of nodes on one line. */
  private static final int MAX_LINE_LENGTH = 500;

  /** A line's spans, and the lexer's state at its end. */
  private record Lexed(List<TextSpan> spans, int state) {}

  private record CachedLine(String source, List<StyledLine> lines, int state) {}

  private final List<CachedLine> cache = new ArrayList<>();
  private String lastLanguage = "";
  private LineStyle lastStyle = StyledLine.GAP.style();

  /** An unchanged line keeps its instance, which makes the comparison in each frame cheap. */
  List<StyledLine> highlight(String language, List<String> sources, LineStyle style) {
    String name = language.toLowerCase(Locale.ROOT);
    int comparable =
        name.equals(lastLanguage) && style.equals(lastStyle)
            ? Math.min(sources.size(), cache.size())
            : 0;
    int same = 0;
    while (same < comparable && cache.get(same).source().equals(sources.get(same))) {
      same++;
    }
    cache.subList(same, cache.size()).clear();
    lastLanguage = name;
    lastStyle = style;
    BiFunction<String, Integer, Lexed> lexer = lexerFor(name);
    for (String source : sources.subList(same, sources.size())) {
      Lexed lexed =
          lexer.apply(source, cache.isEmpty() ? TokenTypes.NULL : cache.getLast().state());
      cache.add(new CachedLine(source, StyledLine.split(style, lexed.spans()), lexed.state()));
    }
    List<StyledLine> lines = new ArrayList<>(cache.size());
    cache.forEach(it -> it.lines().forEach(lines::add));
    return lines;
  }

  private static BiFunction<String, Integer, Lexed> lexerFor(String language) {
    return switch (language) {
      case "" -> (line, state) -> new Lexed(List.of(TextSpan.plain(line)), state);
      case "diff", "patch" -> (line, state) -> new Lexed(List.of(diffLine(line)), state);
      default -> {
        TokenMaker maker =
            TokenMakerFactory.getDefaultInstance().getTokenMaker("text/" + syntax(language));
        yield (line, state) -> lex(maker, line, state);
      }
    };
  }

  private static TextSpan diffLine(String line) {
    if (line.startsWith("+") || line.startsWith("-")) {
      return TextSpan.styled(line.startsWith("+") ? Style.ADDED : Style.REMOVED, line);
    }
    return line.startsWith("@@") ? TextSpan.styled(Style.COMMENT, line) : TextSpan.plain(line);
  }

  private static Lexed lex(TokenMaker lexer, String line, int state) {
    if (line.length() > MAX_LINE_LENGTH) {
      return new Lexed(List.of(TextSpan.plain(line)), state);
    }
    List<TextSpan> spans = new ArrayList<>();
    var lexedText = new StringBuilder();
    Token token = lexer.getTokenList(new Segment(line.toCharArray(), 0, line.length()), state, 0);
    int next = TokenTypes.NULL;
    for (; token != null; token = token.getNextToken()) {
      next = token.getType();
      if (token.isPaintable()) {
        String text = token.getLexeme();
        Set<Style> styles = stylesOf(token);
        lexedText.append(text);
        if (!spans.isEmpty() && (text.isBlank() || spans.getLast().styles().equals(styles))) {
          TextSpan last = spans.removeLast();
          spans.add(last.withText(last.text() + text));
        } else {
          spans.add(new TextSpan(text, styles, null));
        }
      }
    }
    // Copy returns these spans, so the line stays plain if the lexer drops a character.
    return new Lexed(line.contentEquals(lexedText) ? spans : List.of(TextSpan.plain(line)), next);
  }

  private static Set<Style> stylesOf(Token token) {
    return switch (token.getType()) {
      case TokenTypes.RESERVED_WORD,
          TokenTypes.RESERVED_WORD_2,
          TokenTypes.DATA_TYPE,
          TokenTypes.PREPROCESSOR,
          TokenTypes.MARKUP_TAG_NAME ->
          Set.of(Style.KEYWORD);
      case TokenTypes.LITERAL_STRING_DOUBLE_QUOTE,
          TokenTypes.LITERAL_CHAR,
          TokenTypes.LITERAL_BACKQUOTE,
          TokenTypes.REGEX,
          TokenTypes.MARKUP_TAG_ATTRIBUTE_VALUE ->
          Set.of(Style.STRING);
      case TokenTypes.LITERAL_BOOLEAN,
          TokenTypes.LITERAL_NUMBER_DECIMAL_INT,
          TokenTypes.LITERAL_NUMBER_FLOAT,
          TokenTypes.LITERAL_NUMBER_HEXADECIMAL ->
          Set.of(Style.NUMBER);
      case TokenTypes.FUNCTION,
          TokenTypes.VARIABLE,
          TokenTypes.ANNOTATION,
          TokenTypes.MARKUP_TAG_ATTRIBUTE ->
          Set.of(Style.NAME);
      default -> token.isComment() ? Set.of(Style.COMMENT) : Set.of();
    };
  }

  /** Returns the library's name for a language. An unknown one gets the plain lexer. */
  private static String syntax(String language) {
    return switch (language) {
      case "sh", "bash", "zsh", "shell", "console" -> "unix";
      case "py", "python3" -> "python";
      case "js", "jsx", "mjs" -> "javascript";
      case "ts", "tsx" -> "typescript";
      case "c++", "cc", "h", "hpp" -> "cpp";
      case "c#", "csharp" -> "cs";
      case "go" -> "golang";
      case "rs" -> "rust";
      case "rb" -> "ruby";
      case "kt" -> "kotlin";
      case "yml" -> "yaml";
      case "toml" -> "ini";
      case "svg" -> "xml";
      case "make" -> "makefile";
      case "docker" -> "dockerfile";
      case "tex" -> "latex";
      default -> language;
    };
  }
}
