package wakeline.io;

import java.util.regex.Pattern;

/** Makes text that a gateway wrote safe to show, log and print on a terminal. */
public final class UntrustedText {
  private static final int MAX_CHARS = 300;

  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

  private UntrustedText() {}

  /** Removes the characters that could control a terminal, and keeps line breaks and tabs. */
  public static String withoutControls(String text) {
    return CONTROL.matcher(text).replaceAll("");
  }

  /** Returns one short line without control characters. */
  public static String oneLine(String text) {
    String line = text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
    return line.length() > MAX_CHARS ? line.substring(0, MAX_CHARS) + "…" : line;
  }
}
