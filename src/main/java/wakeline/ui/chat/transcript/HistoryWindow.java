package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import wakeline.ui.chat.transcript.TranscriptDocument.LineAddress;
import wakeline.ui.chat.transcript.TranscriptDocument.Section;

/**
 * Chooses the sections that are in the document: those near a line. Its cost depends neither on the
 * length of the chat nor on that of a message.
 *
 * @param minLines how many lines each side of that line has, if the chat has that many
 * @param maxLines a section of the current document stays until it is this many lines away
 */
record HistoryWindow(int minLines, int maxLines) {
  /** This is more than a page, so that Page Up always has somewhere to go. */
  private static final int SPARE_LINES = 50;

  private static final int MIN_LINE_HEIGHT = 12;
  private static final int KEPT_LINES = 100;

  /** A selection can only hold what is in the document. */
  private static final int KEPT_LINES_WHILE_SELECTING = 20_000;

  static HistoryWindow forView(double height, boolean selecting) {
    int minLines = SPARE_LINES + (int) (height / MIN_LINE_HEIGHT);
    return new HistoryWindow(
        minLines, minLines + (selecting ? KEPT_LINES_WHILE_SELECTING : KEPT_LINES));
  }

  /** Renders the document around a line of a chat that is not empty. */
  TranscriptDocument around(LineAddress line, TranscriptDocument current, PartRenderer renderer) {
    Section middle = renderer.nearest(line.section());
    int above = middle.indexOf(line.line());
    int below = middle.lines().size() - above;
    List<Section> sections = new ArrayList<>();
    sections.addAll(walk(middle, above, renderer::before, current, renderer).reversed());
    sections.add(middle);
    sections.addAll(walk(middle, below, renderer::after, current, renderer));
    return new TranscriptDocument(sections);
  }

  private List<Section> walk(
      Section from,
      int linesSoFar,
      Function<SectionId, Optional<SectionId>> step,
      TranscriptDocument current,
      PartRenderer renderer) {
    List<Section> sections = new ArrayList<>();
    int lines = linesSoFar;
    Optional<SectionId> next = step.apply(from.id());
    while (next.isPresent() && lines < (current.contains(next.get()) ? maxLines : minLines)) {
      sections.add(renderer.nearest(next.get()));
      lines += sections.getLast().lines().size();
      next = step.apply(next.get());
    }
    return sections;
  }
}
