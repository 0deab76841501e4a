package wakeline.ui.chat.markdown;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import wakeline.download.RemoteFile;

/**
 * Finds the files that a reply names: by Hermes's {@code MEDIA:} and {@code ::preview}, and in
 * Markdown's images and links.
 */
final class FileReferences {
  private static final int MAX_LENGTH = 1_000;
  private static final String START = "(?:~/|/|[A-Za-z]:[/\\\\])";

  private static final String KNOWN_EXTENSION =
      "(?i:png|jpe?g|gif|webp|bmp|svg|pdf|docx?|xlsx?|pptx?|od[tsp]|csv|tsv|txt|md|html?|json|xml|ya?ml|zip|gz|tgz|mp[34]|mov|webm|wav|ogg|m4a)";

  /**
   * A path may hold spaces if it is quoted, or if it ends in a well-known extension that its first
   * word lacks.
   */
  private static final Pattern MEDIA =
      Pattern.compile(
          "MEDIA: ?(?:`([^`\\n]+)`|\"([^\"\\n]+)\"|'([^'\\n]+)'|(https?://[^\\s*]+)"
              + "|("
              + START
              + "(?:\\S*?\\.[A-Za-z]\\w{0,9}|(?:(?!MEDIA:).)*?\\."
              + KNOWN_EXTENSION
              + "))(?=[.,;:!?)\\]}*\"'`]*(?:\\s|$)|[|。，、）])"
              + "|("
              + START
              + "[^\\s*]*[^\\s*.,;:!?)]))");

  private static final Pattern PREVIEW =
      Pattern.compile("::preview\\{[^}\\n]*?file=\"([^\"\\n]+)\"[^}\\n]*}");
  private static final Pattern FILE_SCHEME =
      Pattern.compile("(?i)^(?:file://(?:localhost)?|sandbox:)(?=/)(?:/(?=[a-z]:))?");
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][\\w+.-]+:");
  private static final Pattern EXTENSION = Pattern.compile("\\.\\w{1,10}$");

  static final PatternParser PARSER =
      new PatternParser(List.of("MEDIA:", "::preview{"), MAX_LENGTH, FileReferences::tag);

  /** An image whose destination is as Hermes wrote it, and not escaped as a URL is. */
  static final class Tag extends Image {
    Tag(String destination) {
      super(destination, "");
    }
  }

  private FileReferences() {}

  /** Returns the path on the gateway's machine that this node names, if it names one. */
  static Optional<String> pathOf(Node node) {
    return switch (node) {
      case Tag tag ->
          Optional.of(tag.getDestination()).filter(path -> !SCHEME.matcher(path).lookingAt());
      case Image image -> localPath(image.getDestination());
      // A relative link is more often a page of some site than a file.
      case Link link ->
          localPath(link.getDestination())
              .filter(RemoteFile::isAbsolute)
              .filter(path -> EXTENSION.matcher(path).find());
      case Code code -> {
        Matcher media = MEDIA.matcher(code.getLiteral());
        yield media.matches() ? pathOf(new Tag(destination(media))) : Optional.empty();
      }
      default -> Optional.empty();
    };
  }

  private static Optional<PatternParser.Match> tag(int previous, String text) {
    return Stream.of(MEDIA.matcher(text), PREVIEW.matcher(text))
        .filter(
            match -> (previous >= 128 || !Character.isLetterOrDigit(previous)) && match.lookingAt())
        .findFirst()
        .map(match -> new PatternParser.Match(new Tag(destination(match)), match.end()));
  }

  private static String destination(Matcher match) {
    return IntStream.rangeClosed(1, match.groupCount())
        .mapToObj(match::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }

  private static Optional<String> localPath(String destination) {
    String path = FILE_SCHEME.matcher(destination).replaceFirst("").replace("%20", " ");
    return Optional.of(path)
        .filter(it -> !it.isBlank() && !it.startsWith("//") && !SCHEME.matcher(it).lookingAt());
  }
}
