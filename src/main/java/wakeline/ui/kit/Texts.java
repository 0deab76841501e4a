package wakeline.ui.kit;

import java.util.Locale;
import wakeline.io.CodePoints;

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
    String start = excerpt(text, MAX_QUOTE_LENGTH);
    return start.isEmpty() ? "" : "“" + start + "”";
  }

  /** Returns the start of the text on one line, with an ellipsis if there is more. */
  public static String excerpt(String text, int maxCodePoints) {
    String line = oneLine(text.strip());
    String start = CodePoints.truncate(line, maxCodePoints);
    return start.equals(line) ? line : start + "…";
  }

  public static String size(long bytes) {
    return bytes < 1 << 20
        ? Math.ceilDiv(bytes, 1 << 10) + " KiB"
        : String.format(Locale.ROOT, "%.1f MiB", bytes / (double) (1 << 20));
  }
}
