package wakeline.chat;

import java.util.ArrayList;
import java.util.List;

/**
 * Where a chat's history ended before a prompt, so that the prompt can be told from an earlier one
 * with the same words. Rows have no ids that every gateway keeps, so it counts prompts, and holds
 * the last one to notice when they have been renumbered.
 *
 * <p>Prompts with nothing between them count as one, joined by a blank line. Old Hermes joins them
 * so in memory and stores them apart, and a mark must outlast a reaping.
 */
public record Mark(int prompts, String lastPrompt) {
  public static final Mark START = new Mark(0, "");
  static final int NOT_FOUND = -1;

  private record Run(int lastRow, String text) {}

  static Mark of(List<Entry> history) {
    List<Run> runs = runsIn(history);
    return runs.isEmpty() ? START : new Mark(runs.size(), runs.getLast().text());
  }

  /** The row that this prompt's answer follows, if the history past the mark leaves no doubt. */
  int find(String prompt, List<Entry> history) {
    List<Run> runs = runsIn(history);
    if (runs.size() < prompts) {
      return NOT_FOUND;
    }
    if (prompts > 0) {
      Run last = runs.get(prompts - 1);
      if (!(last.text() + "\n\n").startsWith(lastPrompt + "\n\n")) {
        return NOT_FOUND;
      }
      if (holds(last.text().substring(lastPrompt.length()), prompt)) {
        return last.lastRow();
      }
    }
    return runs.stream()
        .skip(prompts)
        .filter(run -> holds(run.text(), prompt))
        .mapToInt(Run::lastRow)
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

  private static List<Run> runsIn(List<Entry> history) {
    List<Run> runs = new ArrayList<>();
    boolean continues = false;
    for (int row = 0; row < history.size(); row++) {
      Entry entry = history.get(row);
      if (entry instanceof Entry.Prompt(String text)) {
        runs.add(new Run(row, continues ? runs.removeLast().text() + "\n\n" + text : text));
        continues = true;
      } else if (!(entry instanceof Entry.Reasoning)) {
        // Reasoning parts no prompts: our history may have some that the gateway's lacks.
        continues = false;
      }
    }
    return runs;
  }
}
