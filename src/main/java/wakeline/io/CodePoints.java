package wakeline.io;

/** Cuts text without splitting a surrogate pair. */
public final class CodePoints {
  private CodePoints() {}

  public static String truncate(String text, int maxCodePoints) {
    return text.codePointCount(0, text.length()) > maxCodePoints
        ? text.substring(0, text.offsetByCodePoints(0, maxCodePoints))
        : text;
  }
}
