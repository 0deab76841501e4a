package wakeline.ui.chat.transcript;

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
import wakeline.ui.chat.transcript.Words.Ink;

/**
 * Colours code with RSyntaxTextArea's lexers. It remembers the last block, so that one that grows
 * costs only its new lines.
 */
final class CodeColours {
  /** Minified code would be thousands of nodes on one line. */
  private static final int LONGEST_COLOURED = 500;

  /** A line's words, and the lexer's state at its end. */
  private record Lexed(List<Words> words, int state) {}

  private record Done(String source, List<Line> lines, int state) {}

  private final List<Done> done = new ArrayList<>();
  private String lastLanguage = "";
  private Look lastLook = Line.GAP.look();

  /** A line that has not changed is the very same, which spares comparing it each frame. */
  List<Line> of(String language, List<String> sources, Look look) {
    String name = language.toLowerCase(Locale.ROOT);
    int most =
        name.equals(lastLanguage) && look.equals(lastLook)
            ? Math.min(sources.size(), done.size())
            : 0;
    int same = 0;
    while (same < most && done.get(same).source().equals(sources.get(same))) {
      same++;
    }
    done.subList(same, done.size()).clear();
    lastLanguage = name;
    lastLook = look;
    BiFunction<String, Integer, Lexed> lexer = lexerFor(name);
    for (String source : sources.subList(same, sources.size())) {
      Lexed lexed = lexer.apply(source, done.isEmpty() ? TokenTypes.NULL : done.getLast().state());
      done.add(new Done(source, Line.set(look, lexed.words()), lexed.state()));
    }
    List<Line> lines = new ArrayList<>(done.size());
    done.forEach(it -> it.lines().forEach(lines::add));
    return lines;
  }

  private static BiFunction<String, Integer, Lexed> lexerFor(String language) {
    return switch (language) {
      case "" -> (line, state) -> new Lexed(List.of(Words.plain(line)), state);
      case "diff", "patch" -> (line, state) -> new Lexed(List.of(change(line)), state);
      default -> {
        TokenMaker maker =
            TokenMakerFactory.getDefaultInstance().getTokenMaker("text/" + syntax(language));
        yield (line, state) -> lex(maker, line, state);
      }
    };
  }

  private static Words change(String line) {
    if (line.startsWith("+") || line.startsWith("-")) {
      return Words.in(line.startsWith("+") ? Ink.ADDED : Ink.REMOVED, line);
    }
    return line.startsWith("@@") ? Words.in(Ink.COMMENT, line) : Words.plain(line);
  }

  private static Lexed lex(TokenMaker lexer, String line, int state) {
    if (line.length() > LONGEST_COLOURED) {
      return new Lexed(List.of(Words.plain(line)), state);
    }
    List<Words> words = new ArrayList<>();
    var lexedText = new StringBuilder();
    Token token = lexer.getTokenList(new Segment(line.toCharArray(), 0, line.length()), state, 0);
    int next = TokenTypes.NULL;
    for (; token != null; token = token.getNextToken()) {
      next = token.getType();
      if (token.isPaintable()) {
        String text = token.getLexeme();
        Set<Ink> inks = inksOf(token);
        lexedText.append(text);
        if (!words.isEmpty() && (text.isBlank() || words.getLast().inks().equals(inks))) {
          Words last = words.removeLast();
          words.add(last.with(last.text() + text));
        } else {
          words.add(new Words(text, inks, null));
        }
      }
    }
    // These words are what Copy gives, so a lexer that drops a character is not believed.
    return new Lexed(line.contentEquals(lexedText) ? words : List.of(Words.plain(line)), next);
  }

  private static Set<Ink> inksOf(Token token) {
    return switch (token.getType()) {
      case TokenTypes.RESERVED_WORD,
          TokenTypes.RESERVED_WORD_2,
          TokenTypes.DATA_TYPE,
          TokenTypes.PREPROCESSOR,
          TokenTypes.MARKUP_TAG_NAME ->
          Set.of(Ink.KEYWORD);
      case TokenTypes.LITERAL_STRING_DOUBLE_QUOTE,
          TokenTypes.LITERAL_CHAR,
          TokenTypes.LITERAL_BACKQUOTE,
          TokenTypes.REGEX,
          TokenTypes.MARKUP_TAG_ATTRIBUTE_VALUE ->
          Set.of(Ink.STRING);
      case TokenTypes.LITERAL_BOOLEAN,
          TokenTypes.LITERAL_NUMBER_DECIMAL_INT,
          TokenTypes.LITERAL_NUMBER_FLOAT,
          TokenTypes.LITERAL_NUMBER_HEXADECIMAL ->
          Set.of(Ink.NUMBER);
      case TokenTypes.FUNCTION,
          TokenTypes.VARIABLE,
          TokenTypes.ANNOTATION,
          TokenTypes.MARKUP_TAG_ATTRIBUTE ->
          Set.of(Ink.NAME);
      default -> token.isComment() ? Set.of(Ink.COMMENT) : Set.of();
    };
  }

  /** The library's name for a language. One that it does not know gets its plain lexer. */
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
