package wakeline.ui.chat.transcript;

import javafx.scene.Node;
import org.fxmisc.flowless.VirtualFlow;
import wakeline.ui.chat.transcript.TranscriptDocument.LineAddress;

/**
 * Translates between the area's scroll position and the conversation. A query lays the area out.
 */
final class Viewport {
  private final TranscriptArea area;
  private final VirtualFlow<?, ?> flow;

  /** The top line, and how far it is from the top edge. */
  record Anchor(LineAddress address, double offset) {}

  /** A scroll bar's value and the size of its thumb, both from zero to one. */
  record Extent(double value, double visible) {}

  Viewport(TranscriptArea area) {
    this.area = area;
    this.flow = area.flow();
  }

  Anchor anchor() {
    area.layout();
    int top = Math.max(0, flow.getFirstVisibleIndex());
    return new Anchor(area.document().addressOf(top), node(top).getLayoutY());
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

  HistoryWindow.VisibleRange visibleRange() {
    area.layout();
    TranscriptDocument document = area.document();
    int top = Math.max(0, flow.getFirstVisibleIndex());
    int bottom = Math.max(top, flow.getLastVisibleIndex());
    return new HistoryWindow.VisibleRange(
        document.addressOf(top).position(),
        document.addressOf(bottom).position(),
        top,
        document.size() - bottom,
        area.getSelection().getLength() > 0);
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
    return new Extent(
        top / chat.end(), (positionOf(flow.getLastVisibleIndex() + 1) - top) / chat.end());
  }

  boolean isWhole(Conversation chat) {
    return area.document().first() == 0 && area.document().end() >= chat.end();
  }

  /** Scrolls within a document that is the whole chat. */
  void scrollTo(double value) {
    flow.scrollYToPixel(
        value * (area.totalHeightEstimateProperty().getOrElse(0.0) - flow.getHeight()));
  }

  /** Shows a position, whose fraction says how far into the part to scroll. */
  void showPosition(double position) {
    TranscriptDocument document = area.document();
    int part = Math.clamp((long) position, document.first(), document.end() - 1);
    int line = (int) (Math.clamp(position - part, 0, 1) * document.at(part).size());
    flow.showAsFirst(document.indexOf(new LineAddress(part, line)));
  }

  private double positionOf(int index) {
    TranscriptDocument document = area.document();
    LineAddress address = document.addressOf(Math.clamp(index, 0, document.size()));
    return address.position() + (double) address.line() / document.at(address.position()).size();
  }

  private Node node(int index) {
    return flow.getCell(index).getNode();
  }
}
