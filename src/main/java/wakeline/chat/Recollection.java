package wakeline.chat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Adds to a gateway's history what only its events told: a tool's result, how long things took, and
 * the reasoning before a tool call, which old Hermes leaves out. Prompts, replies and notes are the
 * gateway's alone, so delivery never rests on anything remembered here.
 */
final class Recollection {
  private Recollection() {}

  /** The gateway's history, enriched from the one that we held and the turn that followed it. */
  static List<Entry> merge(List<Entry> told, List<Entry> held, List<Entry> turn) {
    List<Entry> merged = new ArrayList<>(told.size());
    int ours = 0;
    int theirs = 0;
    while (theirs < told.size() && ours < held.size()) {
      Entry row = told.get(theirs);
      boolean dropped =
          held.get(ours) instanceof Entry.Reasoning
              && !(row instanceof Entry.Reasoning)
              && ours + 1 < held.size();
      Entry known = held.get(dropped ? ours + 1 : ours);
      if (!isSame(row, known)) {
        break;
      }
      if (dropped) {
        merged.add(held.get(ours++));
      }
      merged.add(enriched(row, known));
      ours++;
      theirs++;
    }
    List<Entry> rest = new ArrayList<>(held.subList(ours, held.size()));
    rest.addAll(turn);
    addMatched(told.subList(theirs, told.size()), rest, merged);
    return merged.equals(held) ? held : List.copyOf(merged);
  }

  /**
   * Past the common start, rows may be new or renumbered. Calls that look alike are paired in order
   * only if both sides have as many, since no result is better than another call's.
   */
  private static void addMatched(List<Entry> told, List<Entry> known, List<Entry> merged) {
    Map<Entry, List<Integer>> ours = placesIn(known);
    Map<Integer, Integer> twins = new HashMap<>();
    placesIn(told)
        .forEach(
            (likeness, places) -> {
              List<Integer> others = ours.getOrDefault(likeness, List.of());
              for (int i = 0; others.size() == places.size() && i < places.size(); i++) {
                twins.put(places.get(i), others.get(i));
              }
            });
    // A call that Hermes refused has no events, so reasoning may stand before another call here.
    Set<Integer> paired = new HashSet<>(twins.values());
    for (int place = 0; place < told.size(); place++) {
      Entry row = told.get(place);
      Integer twin = twins.get(place);
      if (twin == null) {
        merged.add(row);
        continue;
      }
      if (row instanceof Entry.Tool
          && twin > 0
          && known.get(twin - 1) instanceof Entry.Reasoning before
          && !paired.contains(twin - 1)
          && (place == 0 || !(told.get(place - 1) instanceof Entry.Reasoning))) {
        merged.add(before);
      }
      merged.add(enriched(row, known.get(twin)));
    }
  }

  private static Map<Entry, List<Integer>> placesIn(List<Entry> entries) {
    Map<Entry, List<Integer>> places = new HashMap<>();
    for (int place = 0; place < entries.size(); place++) {
      int at = place;
      likenesses(entries.get(place))
          .forEach(it -> places.computeIfAbsent(it, _ -> new ArrayList<>()).add(at));
    }
    return places;
  }

  /** A call is known by its preview, and by its id where there is one. */
  private static List<Entry> likenesses(Entry entry) {
    return switch (entry) {
      case Entry.Tool tool when tool.id().isEmpty() -> List.of(byPreview(tool));
      case Entry.Tool tool ->
          List.of(byPreview(tool), new Entry.Tool(tool.id(), tool.name(), "", false));
      case Entry.Reasoning thought ->
          List.of(new Entry.Reasoning(thought.text().strip(), Duration.ZERO));
      case Entry.Prompt _, Entry.Reply _, Entry.Note _ -> List.of();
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
      case Entry.Prompt _, Entry.Reply _, Entry.Note _ -> row.equals(known);
    };
  }

  /** The instance that we hold wherever it will do, which makes later comparisons quick. */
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
