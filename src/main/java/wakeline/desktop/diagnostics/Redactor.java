package wakeline.desktop.diagnostics;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Removes what may be secret from a line that is about to leave this machine. Secrets are never
 * logged on purpose, but an error message may quote one. When in doubt, it removes the text.
 */
final class Redactor {
  private static final String REDACTED = "[redacted]";
  private static final String SECRET_NAME =
      "(?:token|ticket|passw(?:or)?d|passphrase|secret|credential|verifier|signature|(?:api|access|private)[-_]?key)";

  private record Rule(Pattern pattern, String replacement) {
    Rule(String pattern, String replacement) {
      this(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE), replacement);
    }
  }

  private static final List<Rule> SECRETS =
      List.of(
          // These remove a URL's login, which may itself hold an @, and then its query and
          // fragment.
          new Rule("(?<=://)\\S*@", REDACTED + "@"),
          new Rule("(://[^\\s?#]*+[?#])\\S+", "$1" + REDACTED),
          // A value may hold spaces and quotes, so all the rest of the line goes.
          new Rule(
              "((?:authorization|cookie|\\bx-|\\bcf-access|"
                  + SECRET_NAME
                  + ")[\\w-]{0,40}+[\\\\\"']{0,2} ?[:=]).*",
              "$1 " + REDACTED),
          new Rule("(--[\\w-]{0,20}" + SECRET_NAME + "\\s).*", "$1" + REDACTED),
          new Rule("\\b((?:bearer|basic)\\s+)[\\w.~+/=-]{6,}", "$1" + REDACTED),
          new Rule("\\b(?:sk-|gh[opsu]_|xox[abp]-|eyJ)[\\w.-]{8,}", REDACTED));

  private static final Pattern LONG_WORD = Pattern.compile("[\\w+/-]{20,}");
  private static final Pattern MIXED = Pattern.compile("\\d[a-zA-Z]|[a-z][A-Z]{2}");

  /** A line may also name a home folder on the gateway's machine. */
  private static final Pattern ANY_HOME =
      Pattern.compile(
          "(?i)(?:[a-z]:)?\\\\+Users\\\\+[^\\\\\"':]+|(?:/[a-z]:)?/(?:home|Users)/[^/\\s\"':]+");

  private final Optional<Pattern> home;

  Redactor(Path home) {
    // Windows takes either slash, and JSON doubles its backslashes.
    String anySlash =
        Stream.of(home.toString().split("[\\\\/]"))
            .map(Pattern::quote)
            .collect(joining("[\\\\/]+"));
    this.home = Optional.of(Pattern.compile(anySlash)).filter(_ -> home.getNameCount() > 0);
  }

  String apply(String line) {
    String text = home.map(it -> it.matcher(line).replaceAll("~")).orElse(line);
    text = ANY_HOME.matcher(text).replaceAll("~");
    for (Rule rule : SECRETS) {
      text = rule.pattern().matcher(text).replaceAll(rule.replacement());
    }
    return LONG_WORD
        .matcher(text)
        .replaceAll(word -> MIXED.matcher(word.group()).find() ? REDACTED : word.group());
  }
}
