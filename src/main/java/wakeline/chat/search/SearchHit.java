package wakeline.chat.search;

/** A match of a search, with the text around it on one line. */
public record SearchHit(
    String chatId, String chatTitle, Place place, String before, String match, String after) {
  /** Where in its chat the match is. */
  public sealed interface Place {}

  public record InTitle() implements Place {}

  /** The entry is on this computer, at this position of the history. */
  public record AtPosition(int position) implements Place {}

  /** The gateway has found this passage, in a message that may still have to be fetched. */
  public record InPassage(String text) implements Place {}

  private static final int CHARS_BEFORE = 20;
  private static final int CHARS_AFTER = 48;

  public static SearchHit in(
      String text, SearchQuery query, String chatId, String chatTitle, Place place) {
    SearchQuery.Match match = query.firstIn(text).orElse(new SearchQuery.Match(0, 0));
    int from = boundary(text, match.start() - CHARS_BEFORE);
    int to = boundary(text, match.end() + CHARS_AFTER);
    return new SearchHit(
        chatId,
        chatTitle,
        place,
        (from > 0 ? "…" : "") + oneLine(text.substring(from, match.start())),
        oneLine(text.substring(match.start(), match.end())),
        oneLine(text.substring(match.end(), to)) + (to < text.length() ? "…" : ""));
  }

  private static int boundary(String text, int wanted) {
    int at = Math.clamp(wanted, 0, text.length());
    return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\s+", " ");
  }
}
