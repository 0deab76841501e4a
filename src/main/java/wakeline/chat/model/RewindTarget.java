package wakeline.chat.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import wakeline.chat.model.HistoryRow.Mark;

/**
 * A stored prompt that can be removed together with all that follows it.
 *
 * @param lastRowId the history's last row as the user saw it. The rewind is refused if that has
 *     changed
 * @param turns how many turns would go, the prompt's own included
 * @param steered whether words that the user added to a running turn would go too
 * @param text what would be sent to run the prompt again
 */
public record RewindTarget(
    long promptId, long lastRowId, int turns, boolean steered, Entry.Prompt prompt, String text) {
  /**
   * Returns the prompt of the turn that this row belongs to, unless the model no longer has that
   * turn word for word.
   */
  public static Optional<RewindTarget> turnOf(List<HistoryRow> rows, int index) {
    int start =
        History.lastIndex(
            rows.subList(0, index + 1), row -> row.mark() == Mark.STARTED || isBreak(row));
    if (start < 0 || !(rows.get(start).entry() instanceof Entry.Prompt prompt)) {
      return Optional.empty();
    }
    List<HistoryRow> dropped = rows.subList(start, rows.size());
    if (dropped.stream().anyMatch(row -> isBreak(row) || !row.hasId())) {
      return Optional.empty();
    }
    long id = rows.get(start).id();
    int turns = (int) dropped.stream().filter(row -> row.mark() == Mark.STARTED).count();
    // A skill is shown as its command, and what the model got is the notice that follows.
    String text =
        dropped.size() > 1
                && dropped.get(1).id() == id
                && prompt.text().startsWith("/")
                && dropped.get(1).entry() instanceof Entry.Notice skill
            ? skill.text()
            : prompt.typed();
    boolean steered =
        dropped.stream().anyMatch(row -> row.entry() instanceof Entry.Prompt && !isPrompt(row));
    return Optional.of(new RewindTarget(id, rows.getLast().id(), turns, steered, prompt, text));
  }

  /** Returns the user's last prompt for a count of one, the one before for two, and so on. */
  public static Optional<RewindTarget> fromEnd(List<HistoryRow> rows, int count) {
    return nthFromEnd(rows, count, _ -> true);
  }

  /** Returns the first prompt after this row, or -1 if there is none. */
  public static int nextPrompt(List<HistoryRow> rows, int index) {
    return IntStream.range(index + 1, rows.size())
        .filter(it -> isPrompt(rows.get(it)))
        .findFirst()
        .orElse(-1);
  }

  /** Finds this prompt again in a later state of its history. */
  public Optional<RewindTarget> in(List<HistoryRow> rows) {
    return nthFromEnd(rows, 1, row -> row.id() == promptId);
  }

  /**
   * Returns whether the prompt directly follows another, which a copy of the chat may join it to.
   */
  public boolean followsPromptIn(List<HistoryRow> rows) {
    int index = History.lastIndex(rows, row -> isPrompt(row) && row.id() == promptId);
    return index > 0 && isPrompt(rows.get(index - 1));
  }

  /** Returns a search for this prompt in a copy of these rows, where it has another id. */
  public Function<List<HistoryRow>, Optional<RewindTarget>> inCopyOf(List<HistoryRow> rows) {
    Predicate<HistoryRow> isTwin =
        row -> row.entry() instanceof Entry.Prompt it && it.typed().equals(prompt.typed());
    int index = History.lastIndex(rows, row -> isPrompt(row) && row.id() == promptId);
    long twins =
        rows.stream()
            .skip(Math.max(0, index))
            .filter(RewindTarget::isPrompt)
            .filter(isTwin)
            .count();
    return copy -> nthFromEnd(copy, (int) twins, isTwin);
  }

  private static Optional<RewindTarget> nthFromEnd(
      List<HistoryRow> rows, int count, Predicate<HistoryRow> test) {
    int left = count;
    for (int index = rows.size() - 1; index >= 0 && !isBreak(rows.get(index)); index--) {
      if (isPrompt(rows.get(index)) && test.test(rows.get(index)) && --left == 0) {
        return turnOf(rows, index);
      }
    }
    return Optional.empty();
  }

  private static boolean isPrompt(HistoryRow row) {
    return row.mark() == Mark.STARTED && row.entry() instanceof Entry.Prompt;
  }

  private static boolean isBreak(HistoryRow row) {
    return row.isGap() || row.entry() instanceof Entry.Compaction;
  }
}
