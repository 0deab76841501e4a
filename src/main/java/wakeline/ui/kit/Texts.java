package wakeline.ui.kit;

/** Formats the short phrases that several panes show. */
public final class Texts {
  private static final int MAX_QUOTE_LENGTH = 48;

  private Texts() {}

  /** Returns a phrase such as "1 time" or "3 times". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  public static String oneLine(String text) {
    return text.replaceAll("\\s+", " ");
  }

  public static String chatTitle(String title) {
    return title.isBlank() ? "New chat" : oneLine(title);
  }

  /** Returns the start of a text in quotation marks, or nothing if the text is blank. */
  public static String quoted(String text) {
    String line = oneLine(text.strip());
    String start = truncate(line, MAX_QUOTE_LENGTH);
    return line.isEmpty() ? "" : "“" + start + (start.equals(line) ? "" : "…") + "”";
  }

  public static String truncate(String text, int maxCodePoints) {
    return text.codePointCount(0, text.length()) > maxCodePoints
        ? text.substring(0, text.offsetByCodePoints(0, maxCodePoints))
        : text;
  }
}
