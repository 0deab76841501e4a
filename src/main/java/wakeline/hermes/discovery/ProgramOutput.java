package wakeline.hermes.discovery;

import java.util.List;

/** Quotes what a program printed, for an error message. */
public final class ProgramOutput {

  private static final int MAX_QUOTED_LINES = 6;
  private static final int MAX_QUOTED_CHARS = 400;

  private ProgramOutput() {}

  /** Returns the end of the output as one line. Of a Python traceback, only the error is kept. */
  public static String quoteEnd(List<String> output) {
    List<String> lines =
        output.stream()
            .map(line -> line.replaceAll("\\e\\[[0-9;]*[A-Za-z]", ""))
            .map(line -> line.replaceAll("[\\s\\p{Cc}]+", " ").strip())
            .filter(line -> !line.isEmpty())
            .toList();
    if (lines.isEmpty()) {
      return "It said nothing.";
    }
    int count = lines.contains("Traceback (most recent call last):") ? 1 : MAX_QUOTED_LINES;
    String text = String.join(" ", lines.subList(Math.max(0, lines.size() - count), lines.size()));
    return "It said: "
        + (text.length() > MAX_QUOTED_CHARS
            ? "…" + text.substring(text.length() - MAX_QUOTED_CHARS)
            : text);
  }
}
