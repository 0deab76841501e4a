package wakeline.ui.chat.transcript;

import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.Node;
import org.fxmisc.flowless.VirtualFlow;
import wakeline.ui.chat.transcript.TranscriptDocument.LineAddress;
import wakeline.ui.chat.transcript.TranscriptDocument.Section;

/**
 * Translates between the area's scroll position and the conversation. A query lays the area out.
 */
final class Viewport {
  /** Missing messages are asked for when they are this near, so that they often arrive unseen. */
  private static final int NEAR_LINES = 30;

  private final TranscriptArea area;
  private final VirtualFlow<?, ?> flow;

  /** A line in view, and how far it is from the top edge. */
  record Anchor(LineAddress address, double offset) {}

  /** A scroll bar's value and the size of its thumb, both from zero to one. */
  record Extent(double value, double visible) {}

  Viewport(TranscriptArea area) {
    this.area = area;
    this.flow = area.flow();
  }

  /** Returns the first line in view that is still there when missing messages have loaded. */
  Anchor anchor() {
    area.layout();
    TranscriptDocument document = area.document();
    int top = Math.max(0, flow.getFirstVisibleIndex());
    int line =
        IntStream.rangeClosed(top, Math.min(flow.getLastVisibleIndex(), document.size() - 1))
            .filter(it -> document.addressOf(it).line() >= 0 && !document.sectionAt(it).isMissing())
            .findFirst()
            .orElse(top);
    return new Anchor(document.addressOf(line), node(line).getLayoutY());
  }

  void restore(Anchor anchor) {
    flow.showAtOffset(area.document().indexOf(anchor.address()), anchor.offset());
  }

  void showEnd() {
    flow.showAsLast(area.document().size());
  }

  boolean showsEnd() {
    area.layout();
    int last = area.document().size();
    return flow.getLastVisibleIndex() == last
        && node(last).getLayoutY() + node(last).getLayoutBounds().getHeight()
            < flow.getHeight() + 1;
  }

  /** Returns the position of missing messages that are in or near the view. */
  Optional<Integer> missingNearView() {
    area.layout();
    TranscriptDocument document = area.document();
    return document.sections().reversed().stream()
        .filter(Section::isMissing)
        .map(Section::id)
        .filter(id -> document.startOf(id) >= flow.getFirstVisibleIndex() - NEAR_LINES)
        .filter(id -> document.startOf(id) <= flow.getLastVisibleIndex() + NEAR_LINES)
        .map(SectionId::position)
        .findFirst();
  }

  /** Measures in pixels if the document holds the whole chat, and otherwise in parts. */
  Extent extent(Conversation chat) {
    if (isWhole(chat)) {
      double total = area.totalHeightEstimateProperty().getOrElse(0.0);
      double hidden = total - flow.getHeight();
      return hidden < 1
          ? new Extent(1, 1)
          : new Extent(
              area.estimatedScrollYProperty().getOrElse(0.0) / hidden, flow.getHeight() / total);
    }
    double top = positionOf(flow.getFirstVisibleIndex());
    double length = chat.end() - chat.start();
    return new Extent(
        (top - chat.start()) / length, (positionOf(flow.getLastVisibleIndex() + 1) - top) / length);
  }

  boolean isWhole(Conversation chat) {
    return area.document().reachesStartOf(chat) && area.document().reachesEndOf(chat);
  }

  /** Scrolls within a document that is the whole chat. */
  void scrollTo(double value) {
    flow.scrollYToPixel(
        value * (area.totalHeightEstimateProperty().getOrElse(0.0) - flow.getHeight()));
  }

  private double positionOf(int index) {
    TranscriptDocument document = area.document();
    int line = Math.clamp(index, 0, document.size());
    Section section = document.sectionAt(line);
    double within = (double) (line - document.startOf(section.id())) / section.lines().size();
    return section.id().position() + (section.id().index() + within) / section.count();
  }

  private Node node(int index) {
    return flow.getCell(index).getNode();
  }
}
