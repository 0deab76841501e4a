package wakeline.hermes.chat.common;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What Hermes appends to a prompt with references such as {@code @file:} or {@code @diff}. It holds
 * the text of files and web pages, which can look like anything. No line in there may count as a
 * reference, or a rerun would send the model whichever file that line names.
 *
 * @param references as a prompt would write them. Only Hermes 0.19 gives what makes this list
 *     exact, and later versions leave the references in the prompt
 * @param problems why Hermes could not follow a reference
 * @param rest the lines after the last text, which name the prompt's images
 */
record AttachedContext(List<String> references, Map<String, String> problems, String rest) {
  static final String PATH = "(`[^`\\n]+`|\"[^\"\\n]+\"|'[^'\\n]+'|[^\\s:]\\S*)";
  static final Pattern START =
      Pattern.compile("(?:^|\\n\\n)--- (?:Context Warnings|Attached Context) ---\\n");

  private static final String REFERENCE =
      "(?<reference>@(?:diff|staged|(?:file|folder|git|url):" + PATH + "))";
  private static final String BLOCKS = "--- Attached Context ---\n";
  private static final String FENCE = "\n```";
  private static final Pattern WARNING =
      Pattern.compile("(?md)^- " + REFERENCE + ": (?<reason>.*)");
  private static final Pattern HEADING =
      Pattern.compile(
          "(?md)^[📄📎📁🌐🧾] (?:"
              + REFERENCE
              + "|git (?<git>diff --staged|diff|log -\\d+ -p)) \\((?:(?<tokens>\\d{1,8}) tokens\\)$)?");
  private static final Pattern UNFENCED = Pattern.compile("(?m)^[📁🌐] @");
  private static final Pattern IN_HERMES_STORE =
      Pattern.compile("[/\\\\](?:(?:desktop-)?attachments|images)[/\\\\][^/\\\\]+$");

  /** Reads the text from the match of {@link #START} on. */
  static AttachedContext parse(String text) {
    int blocks = text.contains(BLOCKS) ? text.indexOf(BLOCKS) : text.length();
    Map<String, String> problems = new LinkedHashMap<>();
    WARNING
        .matcher(text.substring(0, blocks))
        .results()
        .forEach(it -> problems.put(it.group("reference"), it.group("reason")));
    List<String> references = new ArrayList<>(problems.keySet());
    Matcher heading = HEADING.matcher(text);
    for (int next = blocks; heading.find(next); next = endOfText(text, heading)) {
      references.add(
          heading.group("git") == null
              ? heading.group("reference")
              : gitReference(heading.group("git")));
    }
    return new AttachedContext(references, problems, rest(text));
  }

  private static String gitReference(String command) {
    return switch (command) {
      case "diff" -> "@diff";
      case "diff --staged" -> "@staged";
      default -> "@git:" + command.replaceAll("\\D", "");
    };
  }

  /**
   * Hermes 0.19 counts a token for each four characters, so the heading tells where a text ends.
   */
  private static int endOfText(String text, Matcher heading) {
    int tokens = heading.group("tokens") == null ? 0 : Integer.parseInt(heading.group("tokens"));
    int left = text.codePointCount(heading.end(), text.length());
    return text.offsetByCodePoints(heading.end(), Math.min(left, 4 * tokens));
  }

  /** No fence ends a web page, so a line that may be a page's counts only if it names an upload. */
  private static String rest(String text) {
    String rest = text.substring(Math.max(0, text.lastIndexOf(FENCE)));
    return UNFENCED.matcher(text).find()
        ? rest.lines().filter(IN_HERMES_STORE.asPredicate()).collect(joining("\n"))
        : rest;
  }
}
