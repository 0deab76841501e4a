package wakeline.chat.search;

/**
 * An entry that a search has found, with the text around the match on one line.
 *
 * @param position its place in its chat's history
 */
public record SearchHit(
    String chatId, String chatTitle, int position, String before, String match, String after) {
  private static final int CHARS_BEFORE = 20;
  private static final int CHARS_AFTER = 48;

  public static SearchHit in(
      String text, SearchQuery query, String chatId, String chatTitle, int position) {
    SearchQuery.Match match = query.firstIn(text).orElse(new SearchQuery.Match(0, 0));
    int from = boundary(text, match.start() - CHARS_BEFORE);
    int to = boundary(text, match.end() + CHARS_AFTER);
    return new SearchHit(
        chatId,
        chatTitle,
        position,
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
