package wakeline.ui.chat.transcript;

import javafx.scene.Node;
import org.fxmisc.flowless.VirtualFlow;

/** Where the area's view is, in the terms of the conversation. Each reading lays the area out. */
final class Viewport {
  private final TranscriptArea area;
  private final VirtualFlow<?, ?> flow;

  /** The top line, and how far it is from the top edge. */
  record Anchor(Pages.Spot spot, double offset) {}

  /** A scroll bar's value and the size of its thumb, both from zero to one. */
  record Extent(double value, double visible) {}

  Viewport(TranscriptArea area) {
    this.area = area;
    this.flow = area.flow();
  }

  Anchor anchor() {
    area.layout();
    int top = Math.max(0, flow.getFirstVisibleIndex());
    return new Anchor(area.pages().spotOf(top), node(top).getLayoutY());
  }

  void restore(Anchor anchor) {
    flow.showAtOffset(area.pages().indexOf(anchor.spot()), anchor.offset());
  }

  void showEnd() {
    flow.showAsLast(area.pages().size());
  }

  boolean showsEnd() {
    area.layout();
    int last = area.pages().size();
    return flow.getLastVisibleIndex() == last
        && node(last).getLayoutY() + node(last).getLayoutBounds().getHeight()
            < flow.getHeight() + 1;
  }

  HistoryWindow.View view() {
    area.layout();
    Pages pages = area.pages();
    int top = Math.max(0, flow.getFirstVisibleIndex());
    int bottom = Math.max(top, flow.getLastVisibleIndex());
    return new HistoryWindow.View(
        pages.spotOf(top).place(),
        pages.spotOf(bottom).place(),
        top,
        pages.size() - bottom,
        area.getSelection().getLength() > 0);
  }

  /** In pixels if the document is the whole chat, and else in parts. */
  Extent extent(Conversation chat) {
    if (isWhole(chat)) {
      double total = area.totalHeightEstimateProperty().getOrElse(0.0);
      double hidden = total - flow.getHeight();
      return hidden < 1
          ? new Extent(1, 1)
          : new Extent(
              area.estimatedScrollYProperty().getOrElse(0.0) / hidden, flow.getHeight() / total);
    }
    double top = placeOf(flow.getFirstVisibleIndex());
    return new Extent(
        top / chat.end(), (placeOf(flow.getLastVisibleIndex() + 1) - top) / chat.end());
  }

  boolean isWhole(Conversation chat) {
    return area.pages().first() == 0 && area.pages().end() >= chat.end();
  }

  /** Scrolls within a document that is the whole chat. */
  void scrollTo(double value) {
    flow.scrollYToPixel(
        value * (area.totalHeightEstimateProperty().getOrElse(0.0) - flow.getHeight()));
  }

  /** Shows a place, whose fraction tells how far into the part. */
  void showPlace(double place) {
    Pages pages = area.pages();
    int part = Math.clamp((long) place, pages.first(), pages.end() - 1);
    int line = (int) (Math.clamp(place - part, 0, 1) * pages.at(part).size());
    flow.showAsFirst(pages.indexOf(new Pages.Spot(part, line)));
  }

  private double placeOf(int index) {
    Pages pages = area.pages();
    Pages.Spot spot = pages.spotOf(Math.clamp(index, 0, pages.size()));
    return spot.place() + (double) spot.line() / pages.at(spot.place()).size();
  }

  private Node node(int index) {
    return flow.getCell(index).getNode();
  }
}
