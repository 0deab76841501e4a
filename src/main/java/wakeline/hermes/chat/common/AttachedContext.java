package wakeline.hermes.chat.common;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What Hermes appends to a prompt that refers to files. It holds the files' own text, which can
 * look like anything. A line in there must never count as an attachment, or a rerun would send the
 * model whichever file that line names.
 *
 * @param files the paths as the prompt wrote them, in their order
 * @param problems why Hermes could not read a file, by its path
 * @param rest what follows the last file's text, such as the references to images
 */
record AttachedContext(List<String> files, Map<String, String> problems, String rest) {
  static final String PATH = "(`[^`\\n]+`|\"[^\"\\n]+\"|'[^'\\n]+'|[^\\s:]\\S*)";
  static final Pattern START =
      Pattern.compile("(?:^|\\n\\n)--- (?:Context Warnings|Attached Context) ---\\n");

  private static final String BLOCKS = "--- Attached Context ---\n";
  private static final String FENCE = "\n```";
  private static final Pattern WARNING = Pattern.compile("(?md)^- @file:" + PATH + ": (.*)");
  private static final Pattern HEADING =
      Pattern.compile(
          "(?md)^(?:(?:📄|📎) @file:" + PATH + "|[📁🧾🌐] .*?) \\((?:(\\d{1,8}) tokens\\)$)?");

  /** Reads the text from the match of {@link #START} on. */
  static AttachedContext parse(String text) {
    int blocks = text.contains(BLOCKS) ? text.indexOf(BLOCKS) : text.length();
    Map<String, String> problems = new LinkedHashMap<>();
    WARNING
        .matcher(text.substring(0, blocks))
        .results()
        .forEach(it -> problems.put(it.group(1), it.group(2)));
    List<String> files = new ArrayList<>(problems.keySet());
    Matcher heading = HEADING.matcher(text);
    int next = blocks;
    while (heading.find(next)) {
      if (heading.group(1) != null) {
        files.add(heading.group(1));
      }
      next = endOfText(text, heading);
    }
    return new AttachedContext(
        files, problems, text.substring(Math.max(0, text.lastIndexOf(FENCE))));
  }

  /**
   * Hermes 0.19 counts a token for each four characters, so the heading tells where the text ends.
   * No later version needs this list, because each leaves the references in the prompt.
   */
  private static int endOfText(String text, Matcher heading) {
    int tokens = heading.group(2) == null ? 0 : Integer.parseInt(heading.group(2));
    int left = text.codePointCount(heading.end(), text.length());
    return text.offsetByCodePoints(heading.end(), Math.min(left, 4 * tokens));
  }
}
