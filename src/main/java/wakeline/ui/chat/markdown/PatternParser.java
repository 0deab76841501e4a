package wakeline.ui.chat.markdown;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.commonmark.node.Node;
import org.commonmark.parser.beta.InlineContentParser;
import org.commonmark.parser.beta.InlineContentParserFactory;
import org.commonmark.parser.beta.ParsedInline;
import org.commonmark.parser.beta.Position;
import org.commonmark.parser.beta.Scanner;

/**
 * Lets a rule that works on plain text read inline Markdown, from one of these openings onwards.
 */
record PatternParser(List<String> openings, int maxLength, Rule rule)
    implements InlineContentParserFactory {
  /** A node, and how many characters it stands for. */
  record Match(Node node, int length) {}

  /** Reads the start of a text, given the code point before it. */
  interface Rule {
    Optional<Match> match(int previous, String text);
  }

  @Override
  public Set<Character> getTriggerCharacters() {
    return openings.stream().map(it -> it.charAt(0)).collect(Collectors.toSet());
  }

  @Override
  public InlineContentParser create() {
    return state -> {
      Scanner scanner = state.scanner();
      Position start = scanner.position();
      int previous = scanner.peekPreviousCodePoint();
      if (openings.stream().noneMatch(scanner::next)) {
        return ParsedInline.none();
      }
      scanner.setPosition(start);
      var ahead = new StringBuilder();
      for (; scanner.hasNext() && ahead.length() < maxLength; scanner.next()) {
        ahead.append(scanner.peek());
      }
      scanner.setPosition(start);
      Optional<Match> match = rule.match(previous, ahead.toString());
      for (int skipped = 0; skipped < match.map(Match::length).orElse(0); skipped++) {
        scanner.next();
      }
      return match
          .map(it -> ParsedInline.of(it.node(), scanner.position()))
          .orElseGet(ParsedInline::none);
    };
  }
}
