package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.List;
import wakeline.ui.chat.line.StyledLine;

/**
 * The lines of consecutive parts. The area shows one closing line after them, which is never
 * edited.
 *
 * @param first the position of the first part
 */
record TranscriptDocument(int first, List<List<StyledLine>> parts) {
  static final TranscriptDocument NONE = new TranscriptDocument(0, List.of());

  /** Identifies a line by its part, which stays valid while lines change elsewhere. */
  record LineAddress(int position, int line) {}

  /** Replaces the lines from one index up to, but not including, another. */
  record Edit(int from, int to, List<StyledLine> lines) {}

  int end() {
    return first + parts.size();
  }

  int size() {
    return startOf(end());
  }

  List<StyledLine> at(int position) {
    return parts.get(position - first);
  }

  List<StyledLine> lines() {
    return between(first, end());
  }

  /** The closing line counts as being past the end of the last part. */
  LineAddress addressOf(int index) {
    int position = first;
    int line = index;
    while (position < end() - 1 && line >= at(position).size()) {
      line -= at(position++).size();
    }
    return new LineAddress(position, line);
  }

  /** Returns the index of the line, or of the nearest one if it has gone. */
  int indexOf(LineAddress address) {
    if (address.position() < first || address.position() >= end()) {
      return address.position() < first ? 0 : size();
    }
    return startOf(address.position()) + Math.min(address.line(), at(address.position()).size());
  }

  /** Returns the edits that lead to the next document, last first so that indexes stay valid. */
  List<Edit> editsTo(TranscriptDocument next) {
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
    for (int position = to - 1; position >= from; position--) {
      start -= at(position).size();
      if (!at(position).equals(next.at(position))) {
        edits.add(difference(start, at(position), next.at(position)));
      }
    }
    if (first != next.first) {
      edits.add(new Edit(0, start, next.between(next.first, from)));
    }
    return edits;
  }

  private static Edit difference(int start, List<StyledLine> old, List<StyledLine> next) {
    int common = Math.min(old.size(), next.size());
    int head = 0;
    while (head < common && old.get(head).equals(next.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < common && old.reversed().get(tail).equals(next.reversed().get(tail))) {
      tail++;
    }
    return new Edit(
        start + head, start + old.size() - tail, next.subList(head, next.size() - tail));
  }

  private int startOf(int position) {
    int start = 0;
    for (int earlier = first; earlier < position; earlier++) {
      start += at(earlier).size();
    }
    return start;
  }

  private List<StyledLine> between(int from, int to) {
    return parts.subList(from - first, to - first).stream().flatMap(List::stream).toList();
  }
}
