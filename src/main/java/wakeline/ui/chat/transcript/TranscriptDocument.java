package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.StyledLine;

/** Consecutive sections. The area shows one closing line after them, which is never edited. */
record TranscriptDocument(List<Section> sections) {
  static final TranscriptDocument NONE = new TranscriptDocument(List.of());

  /**
   * The lines of one section.
   *
   * @param count how many sections its part has
   */
  record Section(SectionId id, int count, List<StyledLine> lines) {
    private static final Set<Kind> LEAD_IN = EnumSet.of(Kind.GAP, Kind.BREAK, Kind.AGENT_HEAD);

    /** Returns the index for the line of a {@link LineAddress}, from zero to the section's size. */
    int indexOf(int line) {
      return Math.clamp((long) line + leadIn(), 0, lines.size());
    }

    boolean isMissing() {
      return lines.getLast().style().kind() == Kind.MISSING;
    }

    private int leadIn() {
      return (int) lines.stream().takeWhile(it -> LEAD_IN.contains(it.style().kind())).count();
    }
  }

  /**
   * Identifies a line by its section, which stays valid while lines change elsewhere.
   *
   * @param line counts from the first line of content. The spacing and the agent's name above that
   *     are negative, because they change when the part before them is loaded
   */
  record LineAddress(SectionId section, int line) {
    static final LineAddress END =
        new LineAddress(new SectionId(Integer.MAX_VALUE, 0), Integer.MAX_VALUE);

    static LineAddress startOf(SectionId section) {
      return new LineAddress(section, Integer.MIN_VALUE);
    }
  }

  /** Replaces the lines from one index up to, but not including, another. */
  record Edit(int from, int to, List<StyledLine> lines) {}

  int size() {
    return sections.stream().mapToInt(it -> it.lines().size()).sum();
  }

  List<StyledLine> lines() {
    return linesOf(sections);
  }

  boolean contains(SectionId id) {
    return !sections.isEmpty()
        && sections.getFirst().id().compareTo(id) <= 0
        && sections.getLast().id().compareTo(id) >= 0;
  }

  boolean isAtOrNextTo(int position) {
    return !sections.isEmpty()
        && position >= sections.getFirst().id().position() - 1
        && position <= sections.getLast().id().position() + 1;
  }

  boolean reachesStartOf(Conversation chat) {
    return sections.isEmpty() || contains(new SectionId(chat.start(), 0));
  }

  boolean reachesEndOf(Conversation chat) {
    return sections.isEmpty()
        || (sections.getLast().id().position() >= chat.end() - 1
            && sections.getLast().id().index() == sections.getLast().count() - 1);
  }

  /** Returns the section of a line, or the last one for the closing line. There must be one. */
  Section sectionAt(int index) {
    int end = 0;
    for (Section section : sections) {
      end += section.lines().size();
      if (index < end) {
        return section;
      }
    }
    return sections.getLast();
  }

  /** The closing line counts as being past the end of the last section. */
  LineAddress addressOf(int index) {
    if (sections.isEmpty()) {
      return LineAddress.startOf(new SectionId(Integer.MIN_VALUE, 0));
    }
    Section section = sectionAt(index);
    return new LineAddress(section.id(), index - startOf(section.id()) - section.leadIn());
  }

  /** Returns the index of the line, or of the nearest one if it has gone. */
  int indexOf(LineAddress address) {
    return startOf(address.section())
        + sections.stream()
            .filter(it -> it.id().equals(address.section()))
            .mapToInt(it -> it.indexOf(address.line()))
            .findFirst()
            .orElse(0);
  }

  /** Returns the index of the section's first line, or of the line that would follow it. */
  int startOf(SectionId id) {
    return sections.stream()
        .takeWhile(it -> it.id().compareTo(id) < 0)
        .mapToInt(it -> it.lines().size())
        .sum();
  }

  /** Returns the same lines, with each part at its new position. */
  TranscriptDocument renumbered(IntUnaryOperator newPosition) {
    List<Section> moved = new ArrayList<>();
    for (Section section : sections) {
      var id = new SectionId(newPosition.applyAsInt(section.id().position()), section.id().index());
      moved.add(new Section(id, section.count(), section.lines()));
    }
    return new TranscriptDocument(moved);
  }

  /** Returns the edits that lead to the next document, last first so that indexes stay valid. */
  List<Edit> editsTo(TranscriptDocument next) {
    Map<SectionId, Integer> nextIndexes = new HashMap<>();
    next.sections.forEach(section -> nextIndexes.put(section.id(), nextIndexes.size()));
    List<Edit> edits = new ArrayList<>();
    // The lines from `end` on already equal the next document's sections from `nextEnd` on.
    int end = size();
    int nextEnd = next.sections.size();
    int start = end;
    for (Section section : sections.reversed()) {
      int sectionEnd = start;
      start -= section.lines().size();
      Integer match = nextIndexes.get(section.id());
      if (match != null && match < nextEnd) {
        edits.add(new Edit(sectionEnd, end, linesOf(next.sections.subList(match + 1, nextEnd))));
        List<StyledLine> nextLines = next.sections.get(match).lines();
        if (!section.lines().equals(nextLines)) {
          edits.add(difference(start, section.lines(), nextLines));
        }
        end = start;
        nextEnd = match;
      }
    }
    edits.add(new Edit(0, end, linesOf(next.sections.subList(0, nextEnd))));
    edits.removeIf(edit -> edit.from() == edit.to() && edit.lines().isEmpty());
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

  private static List<StyledLine> linesOf(List<Section> sections) {
    return sections.stream().flatMap(it -> it.lines().stream()).toList();
  }
}
