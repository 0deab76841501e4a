package wakeline.chat.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where a chat's history ended before a prompt, which distinguishes the prompt from an earlier one
 * with the same text.
 *
 * <p>A position names the last row. When Hermes rewrites a history, it stores old prompts again
 * under new ids and times, so neither proves that a row is new. A row is surely new only if it
 * follows the named row with neither a gap nor a compaction in between.
 *
 * <p>A position without a row counts prompts from the start of the history, and the last one
 * detects renumbering. Database formats 1 and 2 stored such positions. Consecutive prompts count as
 * one, joined by a blank line, because old Hermes joins them in memory and stores them apart.
 *
 * @param rowAt when the gateway stored the row
 * @param prompts zero if the position names a row
 */
public record HistoryPosition(long rowId, Instant rowAt, int prompts, String lastPrompt) {
  public static final HistoryPosition START = counted(0, "");
  public static final int NOT_FOUND = -1;

  private record PromptRun(int lastRow, String text) {}

  /** Returns the position at the end of the history. */
  public static HistoryPosition of(List<HistoryRow> history) {
    if (history.isEmpty()) {
      return START;
    }
    int prompt = History.lastIndex(history, row -> row.entry() instanceof Entry.Prompt);
    String text = prompt < 0 ? "" : ((Entry.Prompt) history.get(prompt).entry()).text();
    if (history.getLast().hasId()) {
      return new HistoryPosition(history.getLast().id(), history.getLast().at(), 0, text);
    }
    List<PromptRun> runs = runsIn(history, 0, true);
    return counted(runs.size(), runs.isEmpty() ? "" : runs.getLast().text());
  }

  public static HistoryPosition counted(int prompts, String lastPrompt) {
    return new HistoryPosition(HistoryRow.NO_ID, Instant.EPOCH, prompts, lastPrompt);
  }

  public boolean namesRow() {
    return rowId != HistoryRow.NO_ID;
  }

  /**
   * Returns whether the rows after the last gap reach back to this position. An older row shows
   * that too, because an undo may have removed the named one.
   */
  public boolean isCoveredBy(List<HistoryRow> history) {
    int index =
        History.lastIndex(
            history,
            row -> row.isGap() || (row.hasId() && (row.id() == rowId || row.at().isBefore(rowAt))));
    return index < 0 || !history.get(index).isGap();
  }

  /** Returns whether {@link #find} can see every prompt that was stored after this position. */
  public boolean isIntactIn(List<HistoryRow> history) {
    return promptsAfter(history).isPresent()
        && History.lastIndex(history, HistoryPosition::isBreak) <= indexIn(history);
  }

  /** Returns the index of the row that this position names, or {@link #NOT_FOUND}. */
  public int indexIn(List<HistoryRow> history) {
    return namesRow() ? History.lastIndex(history, row -> row.id() == rowId) : NOT_FOUND;
  }

  /** Returns the row that this prompt's answer follows, if it is surely after this position. */
  public int find(String prompt, List<HistoryRow> history) {
    return promptsAfter(history).orElse(List.of()).stream()
        .filter(run -> containsPrompt(run.text(), prompt))
        .mapToInt(PromptRun::lastRow)
        .findFirst()
        .orElseGet(() -> findAsNotice(prompt, history));
  }

  /** A prompt that looks like Hermes's own text, such as a skill's, is stored as a notice. */
  private int findAsNotice(String prompt, List<HistoryRow> history) {
    int named = indexIn(history);
    if (namesRow() ? named == NOT_FOUND : prompts > 0) {
      return NOT_FOUND;
    }
    for (int row = named + 1; row < history.size() && !isBreak(history.get(row)); row++) {
      if (history.get(row).entry() instanceof Entry.Notice && isMessage(history, row, prompt)) {
        return row;
      }
    }
    return NOT_FOUND;
  }

  /** Returns whether the stored message that gave the row at this index is this prompt. */
  public static boolean isMessage(List<HistoryRow> history, int index, String prompt) {
    List<String> parts = new ArrayList<>();
    for (int row = History.startOfMessage(history, index);
        row < history.size() && History.isSameMessage(history, row, index);
        row++) {
      if (history.get(row).entry() instanceof Entry.Prompt(String text, _)) {
        parts.add(text);
      } else if (history.get(row).entry() instanceof Entry.Notice notice) {
        parts.add(notice.text());
      }
    }
    return parts.contains(prompt.strip()) || String.join("\n\n", parts).equals(prompt.strip());
  }

  private static boolean isBreak(HistoryRow row) {
    return row.isGap() || row.entry() instanceof Entry.Compaction;
  }

  /** Returns whether any prompt is surely after this position. */
  public boolean hasPromptAfter(List<HistoryRow> history) {
    return promptsAfter(history).filter(runs -> !runs.isEmpty()).isPresent();
  }

  /** Returns whether surely no prompt is after this position. */
  public boolean isAfterLastPrompt(List<HistoryRow> history) {
    int last = History.lastIndex(history, row -> row.entry() instanceof Entry.Prompt);
    return namesRow() ? indexIn(history) >= last : of(history).equals(this) || last < 0;
  }

  /**
   * Returns whether the row is the prompt, alone or among parts that Hermes joins with a blank
   * line.
   */
  public static boolean containsPrompt(String row, String prompt) {
    return !prompt.isBlank() && paragraphs(row).contains(paragraphs(prompt));
  }

  /** Returns nothing if the history does not have this position. */
  private Optional<List<PromptRun>> promptsAfter(List<HistoryRow> history) {
    int named = indexIn(history);
    if (namesRow() && named == NOT_FOUND) {
      return Optional.empty();
    }
    List<PromptRun> runs = runsIn(history, named + 1, prompts > 0);
    if (prompts == 0) {
      return Optional.of(runs);
    }
    if (runs.size() < prompts) {
      return Optional.empty();
    }
    PromptRun last = runs.get(prompts - 1);
    if (!(last.text() + "\n\n").startsWith(lastPrompt + "\n\n")) {
      return Optional.empty();
    }
    List<PromptRun> after = new ArrayList<>(runs.subList(prompts, runs.size()));
    if (last.text().length() > lastPrompt.length()) {
      after.addFirst(new PromptRun(last.lastRow(), last.text().substring(lastPrompt.length())));
    }
    return Optional.of(after);
  }

  private static String paragraphs(String text) {
    return "\n\n" + text.strip() + "\n\n";
  }

  /** Returns the prompts from this row up to the next gap or compaction. */
  private static List<PromptRun> runsIn(List<HistoryRow> history, int from, boolean joined) {
    List<PromptRun> runs = new ArrayList<>();
    boolean continues = false;
    for (int row = from; row < history.size() && !isBreak(history.get(row)); row++) {
      switch (history.get(row).entry()) {
        case Entry.Prompt(String text, _) -> {
          runs.add(new PromptRun(row, continues ? runs.removeLast().text() + "\n\n" + text : text));
          continues = joined;
        }
        // Earlier formats saved reasoning that the gateway's history lacks.
        case Entry.Reasoning _ -> {}
        default -> continues = false;
      }
    }
    return runs;
  }
}
