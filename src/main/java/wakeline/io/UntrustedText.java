package wakeline.io;

/** Makes text that a gateway wrote safe to show, log and print on a terminal. */
public final class UntrustedText {
  private static final int MAX_CHARS = 300;

  private UntrustedText() {}

  /** Returns one short line without control characters. */
  public static String oneLine(String text) {
    String line = text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
    return line.length() > MAX_CHARS ? line.substring(0, MAX_CHARS) + "…" : line;
  }
}
