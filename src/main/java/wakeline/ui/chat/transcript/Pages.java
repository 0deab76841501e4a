package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.List;

/**
 * The lines of a run of parts. In the document one more line follows them, which is never edited.
 *
 * @param first the place of the first part
 */
record Pages(int first, List<List<Line>> parts) {
  static final Pages NONE = new Pages(0, List.of());

  /** A line by its part, which stays true while lines come and go elsewhere. */
  record Spot(int place, int line) {}

  /** Puts lines in the place of those from one index of the document to before another. */
  record Edit(int from, int to, List<Line> lines) {}

  int end() {
    return first + parts.size();
  }

  int size() {
    return startOf(end());
  }

  List<Line> at(int place) {
    return parts.get(place - first);
  }

  List<Line> lines() {
    return between(first, end());
  }

  /** The closing line counts as being past the end of the last part. */
  Spot spotOf(int index) {
    int place = first;
    int line = index;
    while (place < end() - 1 && line >= at(place).size()) {
      line -= at(place++).size();
    }
    return new Spot(place, line);
  }

  /** The index of the spot, or of the nearest line if it has gone. */
  int indexOf(Spot spot) {
    if (spot.place() < first || spot.place() >= end()) {
      return spot.place() < first ? 0 : size();
    }
    return startOf(spot.place()) + Math.min(spot.line(), at(spot.place()).size());
  }

  /** The edits that lead to the other pages, from the last to the first so that indexes hold. */
  List<Edit> editsTo(Pages next) {
    int from = Math.max(first, next.first);
    int to = Math.min(end(), next.end());
    if (from >= to) {
      return size() + next.size() == 0 ? List.of() : List.of(new Edit(0, size(), next.lines()));
    }
    List<Edit> edits = new ArrayList<>();
    int start = startOf(to);
    if (end() != next.end()) {
      edits.add(new Edit(start, size(), next.between(to, next.end())));
    }
    for (int place = to - 1; place >= from; place--) {
      start -= at(place).size();
      if (!at(place).equals(next.at(place))) {
        edits.add(difference(start, at(place), next.at(place)));
      }
    }
    if (first != next.first) {
      edits.add(new Edit(0, start, next.between(next.first, from)));
    }
    return edits;
  }

  private static Edit difference(int start, List<Line> old, List<Line> next) {
    int most = Math.min(old.size(), next.size());
    int head = 0;
    while (head < most && old.get(head).equals(next.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < most && old.reversed().get(tail).equals(next.reversed().get(tail))) {
      tail++;
    }
    return new Edit(
        start + head, start + old.size() - tail, next.subList(head, next.size() - tail));
  }

  private int startOf(int place) {
    int start = 0;
    for (int earlier = first; earlier < place; earlier++) {
      start += at(earlier).size();
    }
    return start;
  }

  private List<Line> between(int from, int to) {
    return parts.subList(from - first, to - first).stream().flatMap(List::stream).toList();
  }
}
