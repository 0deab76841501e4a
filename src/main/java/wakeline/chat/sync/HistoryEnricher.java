package wakeline.chat.sync;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wakeline.chat.model.Entry;

/**
 * Adds to a gateway's history what only its events reported: a tool's result, durations, and the
 * reasoning before a tool call, which old Hermes leaves out. Prompts, replies and notes come from
 * the gateway alone, so delivery never depends on anything that is added here.
 */
final class HistoryEnricher {
  private HistoryEnricher() {}

  /** Returns the fetched history, enriched from the cached one and the turn that followed it. */
  static List<Entry> merge(List<Entry> fetched, List<Entry> cached, List<Entry> turn) {
    List<Entry> merged = new ArrayList<>(fetched.size());
    int ours = 0;
    int theirs = 0;
    while (theirs < fetched.size() && ours < cached.size()) {
      Entry row = fetched.get(theirs);
      boolean dropped =
          cached.get(ours) instanceof Entry.Reasoning
              && !(row instanceof Entry.Reasoning)
              && ours + 1 < cached.size();
      Entry known = cached.get(dropped ? ours + 1 : ours);
      if (!isSame(row, known)) {
        break;
      }
      if (dropped) {
        merged.add(cached.get(ours++));
      }
      merged.add(enriched(row, known));
      ours++;
      theirs++;
    }
    List<Entry> rest = new ArrayList<>(cached.subList(ours, cached.size()));
    rest.addAll(turn);
    addMatched(fetched.subList(theirs, fetched.size()), rest, merged);
    return merged.equals(cached) ? cached : List.copyOf(merged);
  }

  /**
   * After the common prefix, rows may be new or renumbered. Calls that look alike are paired in
   * order only if both sides have as many, because a missing result is better than a wrong one.
   */
  private static void addMatched(List<Entry> fetched, List<Entry> known, List<Entry> merged) {
    Map<Entry, List<Integer>> ours = indexesByKey(known);
    Map<Integer, Integer> matches = new HashMap<>();
    indexesByKey(fetched)
        .forEach(
            (key, indexes) -> {
              List<Integer> others = ours.getOrDefault(key, List.of());
              for (int i = 0; others.size() == indexes.size() && i < indexes.size(); i++) {
                matches.put(indexes.get(i), others.get(i));
              }
            });
    // A call that Hermes refused has no events, so reasoning may stand before another call here.
    Set<Integer> paired = new HashSet<>(matches.values());
    for (int index = 0; index < fetched.size(); index++) {
      Entry row = fetched.get(index);
      Integer match = matches.get(index);
      if (match == null) {
        merged.add(row);
        continue;
      }
      if (row instanceof Entry.Tool
          && match > 0
          && known.get(match - 1) instanceof Entry.Reasoning before
          && !paired.contains(match - 1)
          && (index == 0 || !(fetched.get(index - 1) instanceof Entry.Reasoning))) {
        merged.add(before);
      }
      merged.add(enriched(row, known.get(match)));
    }
  }

  private static Map<Entry, List<Integer>> indexesByKey(List<Entry> entries) {
    Map<Entry, List<Integer>> indexes = new HashMap<>();
    for (int index = 0; index < entries.size(); index++) {
      int at = index;
      matchKeys(entries.get(index))
          .forEach(it -> indexes.computeIfAbsent(it, _ -> new ArrayList<>()).add(at));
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

  private static boolean isSame(Entry row, Entry known) {
    return switch (row) {
      case Entry.Tool tool ->
          known instanceof Entry.Tool other
              && tool.name().equals(other.name())
              && ((tool.id().isEmpty() || other.id().isEmpty())
                  ? tool.detail().isEmpty() || tool.detail().equals(other.detail())
                  : tool.id().equals(other.id()));
      case Entry.Reasoning thought ->
          known instanceof Entry.Reasoning other && thought.text().equals(other.text());
      default -> row.equals(known);
    };
  }

  /** Returns the cached instance if it is equal, which makes later comparisons quick. */
  private static Entry enriched(Entry row, Entry known) {
    Entry full =
        switch (row) {
          case Entry.Tool tool when known instanceof Entry.Tool other -> tool.filledFrom(other);
          case Entry.Reasoning thought when known instanceof Entry.Reasoning other ->
              new Entry.Reasoning(thought.text(), other.took());
          default -> known;
        };
    return full.equals(known) ? known : full;
  }
}
