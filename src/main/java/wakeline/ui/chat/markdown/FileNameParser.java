package wakeline.ui.chat.markdown;

import java.util.Set;
import java.util.regex.Pattern;
import org.commonmark.node.Text;
import org.commonmark.parser.beta.InlineContentParser;
import org.commonmark.parser.beta.InlineContentParserFactory;
import org.commonmark.parser.beta.ParsedInline;
import org.commonmark.parser.beta.Position;
import org.commonmark.parser.beta.Scanner;

/**
 * Keeps file names whole outside code spans. Markdown would take the underscores of {@code
 * __init__.py} for bold, and the last backslash of {@code C:\work\.cache} for an escape.
 */
final class FileNameParser implements InlineContentParserFactory {
  private static final Pattern DOUBLE_UNDERSCORE_NAME = Pattern.compile("__\\w+__\\.\\w+");
  private static final String ENDS_A_PATH = "*`<>|[]\"" + Scanner.END;

  @Override
  public Set<Character> getTriggerCharacters() {
    return Set.of(':', '_');
  }

  @Override
  public InlineContentParser create() {
    return state -> {
      Scanner scanner = state.scanner();
      Position start = scanner.position();
      boolean found = scanner.peek() == ':' ? skipWindowsPath(scanner) : skipName(scanner);
      return found
          ? ParsedInline.of(new Text(textSince(start, scanner)), scanner.position())
          : ParsedInline.none();
    };
  }

  /** A path with doubled backslashes was written for Markdown, and is left to it. */
  private static boolean skipWindowsPath(Scanner scanner) {
    return Character.isUpperCase(scanner.peekPreviousCodePoint())
        && scanner.next(":\\")
        && scanner.peek() != '\\'
        && scanner.match(c -> !Character.isWhitespace(c) && ENDS_A_PATH.indexOf(c) < 0) > 0;
  }

  private static boolean skipName(Scanner scanner) {
    Position start = scanner.position();
    return scanner.next("__")
        && scanner.match(c -> c == '_' || Character.isLetterOrDigit(c)) > 0
        && scanner.next('.')
        && scanner.match(Character::isLetter) > 0
        && DOUBLE_UNDERSCORE_NAME.matcher(textSince(start, scanner)).matches();
  }

  private static String textSince(Position start, Scanner scanner) {
    return scanner.getSource(start, scanner.position()).getContent();
  }
}
