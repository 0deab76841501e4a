package wakeline.chat.replica;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryRow;

/**
 * Adds to fetched rows what only events reported, such as durations. Prompts, replies and notes
 * come from the gateway alone, so delivery never depends on anything that is added here.
 */
public final class HistoryEnricher {
  private HistoryEnricher() {}

  /**
   * Returns the rows, filled in from other reports of the same entries. Calls that look alike are
   * paired in order only if both sides have as many, because a missing result is better than a
   * wrong one.
   */
  public static List<HistoryRow> enrich(List<HistoryRow> rows, List<Entry> known) {
    Map<Entry, List<Integer>> ours = indexesByKey(known);
    List<HistoryRow> enriched = new ArrayList<>(rows);
    indexesByKey(rows.stream().map(HistoryRow::entry).toList())
        .forEach(
            (key, indexes) -> {
              List<Integer> others = ours.getOrDefault(key, List.of());
              for (int i = 0; others.size() == indexes.size() && i < indexes.size(); i++) {
                HistoryRow row = rows.get(indexes.get(i));
                enriched.set(
                    indexes.get(i), row.withEntry(filled(row.entry(), known.get(others.get(i)))));
              }
            });
    return enriched;
  }

  private static Map<Entry, List<Integer>> indexesByKey(List<Entry> entries) {
    Map<Entry, List<Integer>> indexes = new LinkedHashMap<>();
    for (int index = 0; index < entries.size(); index++) {
      for (Entry key : matchKeys(entries.get(index))) {
        indexes.computeIfAbsent(key, _ -> new ArrayList<>()).add(index);
      }
    }
    return indexes;
  }

  /** A call is matched by its preview, and by its id if it has one. */
  private static List<Entry> matchKeys(Entry entry) {
    return switch (entry) {
      case Entry.Tool tool when tool.id().isEmpty() -> List.of(byPreview(tool));
      case Entry.Tool tool ->
          List.of(byPreview(tool), new Entry.Tool(tool.id(), tool.name(), "", false));
      case Entry.Reasoning thought ->
          List.of(new Entry.Reasoning(thought.text().strip(), Duration.ZERO));
      default -> List.of();
    };
  }

  private static Entry byPreview(Entry.Tool tool) {
    return new Entry.Tool("", tool.name(), tool.detail(), false);
  }

  private static Entry filled(Entry row, Entry known) {
    return switch (row) {
      case Entry.Tool tool when known instanceof Entry.Tool other -> tool.filledFrom(other);
      case Entry.Reasoning thought when known instanceof Entry.Reasoning other ->
          new Entry.Reasoning(thought.text(), other.took());
      default -> row;
    };
  }
}
