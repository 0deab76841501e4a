package wakeline.chat;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a chat's history ended before a prompt, so that the prompt can be told from an earlier one
 * with the same words. Rows have no ids that every gateway keeps, so it counts prompts, and holds
 * the last one to notice when they have been renumbered.
 */
public record Mark(int prompts, String lastPrompt) {
  public static final Mark START = new Mark(0, "");
  static final int NOT_FOUND = -1;

  static Mark of(List<Entry> history) {
    int[] rows = promptRows(history);
    return rows.length == 0 ? START : new Mark(rows.length, textAt(history, rows[rows.length - 1]));
  }

  /** The index of this prompt's row past the mark, if the history leaves no doubt of it. */
  int find(String prompt, List<Entry> history) {
    int[] rows = promptRows(history);
    if (rows.length < prompts) {
      return NOT_FOUND;
    }
    if (prompts > 0) {
      int row = rows[prompts - 1];
      String last = textAt(history, row);
      if (!last.equals(lastPrompt)) {
        // Hermes may join a new prompt to an unanswered one.
        boolean joined =
            last.startsWith(lastPrompt) && holds(last.substring(lastPrompt.length()), prompt);
        return joined ? row : NOT_FOUND;
      }
    }
    return IntStream.of(rows)
        .skip(prompts)
        .filter(row -> holds(textAt(history, row), prompt))
        .findFirst()
        .orElse(NOT_FOUND);
  }

  /** Whether the row is the prompt, alone or among parts that Hermes joins with a blank line. */
  static boolean holds(String row, String prompt) {
    return !prompt.isBlank() && paragraphs(row).contains(paragraphs(prompt));
  }

  private static String paragraphs(String text) {
    return "\n\n" + text.strip() + "\n\n";
  }

  private static int[] promptRows(List<Entry> history) {
    return IntStream.range(0, history.size())
        .filter(row -> history.get(row) instanceof Entry.Prompt)
        .toArray();
  }

  private static String textAt(List<Entry> history, int row) {
    return ((Entry.Prompt) history.get(row)).text();
  }
}
