package wakeline.desktop.tray;

/**
 * Holds a notification's title and body, each shortened to one line.
 *
 * @param subject what it is about; a later notification on the same subject replaces it
 * @param urgent whether it should stay until the user has seen it
 */
public record Notification(String subject, String title, String body, boolean urgent) {
  private static final int MAX_CHARS = 160;

  public Notification {
    title = oneLine(title);
    body = oneLine(body);
  }

  /** Escapes text for the places where a Linux desktop reads it as markup. */
  static String escapeMarkup(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  /** Also drops control characters, because a bus disconnects a client that sends it a NUL. */
  static String oneLine(String text) {
    String line = text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
    return line.codePointCount(0, line.length()) <= MAX_CHARS
        ? line
        : line.substring(0, line.offsetByCodePoints(0, MAX_CHARS - 1)) + "…";
  }
}
