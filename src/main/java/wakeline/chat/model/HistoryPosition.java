package wakeline.chat.model;

import java.util.ArrayList;
import java.util.List;

/**
 * Where a chat's history ended before a prompt, which distinguishes the prompt from an earlier one
 * with the same text. Not every gateway keeps row ids, so a position counts prompts, and holds the
 * last one in order to detect renumbering.
 *
 * <p>Consecutive prompts count as one, joined by a blank line. Old Hermes joins them in memory and
 * stores them apart, and a position must stay valid when the chat is loaded again.
 */
public record HistoryPosition(int prompts, String lastPrompt) {
  public static final HistoryPosition START = new HistoryPosition(0, "");
  public static final int NOT_FOUND = -1;

  private record PromptRun(int lastRow, String text) {}

  public static HistoryPosition of(List<Entry> history) {
    List<PromptRun> runs = runsIn(history);
    return runs.isEmpty() ? START : new HistoryPosition(runs.size(), runs.getLast().text());
  }

  /** Returns the row that this prompt's answer follows, if it is surely after this position. */
  public int find(String prompt, List<Entry> history) {
    List<PromptRun> runs = runsIn(history);
    if (runs.size() < prompts) {
      return NOT_FOUND;
    }
    if (prompts > 0) {
      PromptRun last = runs.get(prompts - 1);
      if (!(last.text() + "\n\n").startsWith(lastPrompt + "\n\n")) {
        return NOT_FOUND;
      }
      if (containsPrompt(last.text().substring(lastPrompt.length()), prompt)) {
        return last.lastRow();
      }
    }
    return runs.stream()
        .skip(prompts)
        .filter(run -> containsPrompt(run.text(), prompt))
        .mapToInt(PromptRun::lastRow)
        .findFirst()
        .orElse(NOT_FOUND);
  }

  /**
   * Returns whether the row is the prompt, alone or among parts that Hermes joins with a blank
   * line.
   */
  public static boolean containsPrompt(String row, String prompt) {
    return !prompt.isBlank() && paragraphs(row).contains(paragraphs(prompt));
  }

  private static String paragraphs(String text) {
    return "\n\n" + text.strip() + "\n\n";
  }

  private static List<PromptRun> runsIn(List<Entry> history) {
    List<PromptRun> runs = new ArrayList<>();
    boolean continues = false;
    for (int row = 0; row < history.size(); row++) {
      Entry entry = history.get(row);
      if (entry instanceof Entry.Prompt(String text)) {
        runs.add(new PromptRun(row, continues ? runs.removeLast().text() + "\n\n" + text : text));
        continues = true;
      } else if (!(entry instanceof Entry.Reasoning)) {
        // Reasoning does not separate prompts, because the local history may have some that the
        // gateway's lacks.
        continues = false;
      }
    }
    return runs;
  }
}
