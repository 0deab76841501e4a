package wakeline.ui.chat.transcript;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.text.TextFlow;
import javafx.util.Duration;
import org.fxmisc.flowless.VirtualFlow;
import org.fxmisc.richtext.Caret;
import org.fxmisc.richtext.GenericStyledArea;
import org.fxmisc.richtext.model.Paragraph;
import org.fxmisc.richtext.model.ReadOnlyStyledDocumentBuilder;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.util.UndoUtils;
import wakeline.chat.SearchQuery;
import wakeline.ui.chat.transcript.Look.Kind;
import wakeline.ui.kit.TextShaping;

/**
 * Pages as one selectable document. A change edits only its lines, and keeps the selection. What
 * RichTextFX calls a span's style is here whether its line has inline code.
 */
final class TranscriptArea extends GenericStyledArea<Look, Span, Boolean> {
  private static final SpanOps SPANS = new SpanOps();

  private record Point(Pages.Spot spot, int column) {}

  private final VirtualFlow<?, ?> flow;
  private Pages pages = Pages.NONE;

  TranscriptArea(BiFunction<Span, Boolean, Node> nodes) {
    super(
        Line.GAP.look(),
        TranscriptArea::dress,
        false,
        SPANS,
        true,
        it -> nodes.apply(it.getSegment(), it.getStyle()));
    // The area does not tell where a line is to the pixel, and its flow does.
    flow = (VirtualFlow<?, ?>) getChildren().getFirst();
    setId("transcript");
    setAccessibleText("Transcript");
    setEditable(false);
    setWrapText(true);
    setUndoManager(UndoUtils.noOpUndoManager());
    getCaretSelectionBind().setBlinkRate(Duration.ZERO);
    focusedProperty().subscribe(this::focusChanged);
  }

  private static void dress(TextFlow paragraph, Look look) {
    TextShaping.shaped(paragraph).getStyleClass().setAll(look.styleClasses());
    if (look.rightToLeft()) {
      RightToLeft.turn(paragraph);
    }
  }

  /** The arrow keys should start from what is in view. */
  private void focusChanged(boolean focused) {
    setShowCaret(focused ? Caret.CaretVisibility.ON : Caret.CaretVisibility.OFF);
    if (focused
        && !isPressed()
        && getSelection().getLength() == 0
        && flow.getCellIfVisible(getCurrentParagraph()).isEmpty()) {
      moveTo(Math.clamp(flow.getLastVisibleIndex() - 1L, 0, pages.size()), 0);
    }
  }

  VirtualFlow<?, ?> flow() {
    return flow;
  }

  Pages pages() {
    return pages;
  }

  /** Returns whether anything changed. */
  boolean show(Pages next) {
    List<Pages.Edit> edits = pages.editsTo(next);
    if (edits.isEmpty()) {
      pages = next;
      return false;
    }
    Point anchor = pointAt(getAnchor());
    Point caret = pointAt(getCaretPosition());
    edits.forEach(this::apply);
    pages = next;
    if (offsetOf(anchor) != getAnchor() || offsetOf(caret) != getCaretPosition()) {
      selectRange(offsetOf(anchor), offsetOf(caret));
    }
    return true;
  }

  /**
   * Selects the first match in a part, or else its first line of content, and returns its index.
   */
  int selectMatch(int place, SearchQuery query) {
    int start = pages.indexOf(new Pages.Spot(place, 0));
    int end = start + pages.at(place).size();
    for (int index = start; index < end; index++) {
      Line line = pages.at(place).get(index - start);
      Kind kind = line.look().kind();
      if (kind != Kind.USER_HEAD && kind != Kind.AGENT_HEAD && kind != Kind.CARD) {
        Optional<SearchQuery.Match> match =
            kind == Kind.TABLE
                ? query.firstIn(line.copied()).map(_ -> new SearchQuery.Match(0, 1))
                : query.firstIn(getText(index));
        if (match.isPresent()) {
          selectRange(index, match.get().start(), index, match.get().end());
          return index;
        }
      }
    }
    selectRange(start + (end - start > 1 ? 1 : 0), 0, end - 1, getParagraphLength(end - 1));
    return start;
  }

  /** For after a layout, and a change of selection. */
  void shadeRightToLeft() {
    for (int index = Math.max(0, flow.getFirstVisibleIndex());
        index <= Math.min(flow.getLastVisibleIndex(), pages.size());
        index++) {
      if (getParagraph(index).getParagraphStyle().rightToLeft()) {
        RightToLeft.shade(flow.getCell(index).getNode(), getParagraphSelection(index));
      }
    }
  }

  /** Copies the real characters, and words for what is shown as a node. */
  @Override
  public void copy() {
    if (getSelection().getLength() > 0) {
      Position from = offsetToPosition(getSelection().getStart(), Bias.Forward);
      Position to = offsetToPosition(getSelection().getEnd(), Bias.Forward);
      int end = Math.min(to.getMajor() + 1, pages.size());
      put(
          Line.copied(
              pages.lines().subList(Math.min(from.getMajor(), end), end),
              from.getMinor(),
              to.getMajor() < end ? to.getMinor() : Integer.MAX_VALUE));
    }
  }

  /** Copies the code block that this node of a visible line is the head of. */
  void copyCodeBelow(Node head) {
    List<Line> code =
        pages.lines().stream()
            .skip(lineOf(head) + 1L)
            .takeWhile(line -> line.look().kind() == Kind.CODE)
            .toList();
    put(Line.copied(code, 0, Integer.MAX_VALUE));
  }

  /** The span that an offset is in or before. */
  Optional<Span> spanAt(int offset) {
    Position position = offsetToPosition(offset, Bias.Forward);
    Paragraph<Look, Span, Boolean> line = getParagraph(position.getMajor());
    int column = position.getMinor();
    for (Span span : line.getSegments()) {
      column -= span.shown().length();
      if (column < 0) {
        return Optional.of(span);
      }
    }
    return line.getSegments().reversed().stream().findFirst();
  }

  static void put(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }

  private int lineOf(Node node) {
    double y = flow.sceneToLocal(node.localToScene(0, node.getLayoutBounds().getCenterY())).getY();
    return flow.hit(0, y).getCellIndex();
  }

  private Point pointAt(int offset) {
    Position position = offsetToPosition(offset, Bias.Forward);
    return new Point(pages.spotOf(position.getMajor()), position.getMinor());
  }

  private int offsetOf(Point point) {
    int index = pages.indexOf(point.spot());
    return getAbsolutePosition(index, Math.min(point.column(), getParagraphLength(index)));
  }

  /** Whole paragraphs go and come, so the new text ends with the start of the one that follows. */
  private void apply(Pages.Edit edit) {
    var text = new ReadOnlyStyledDocumentBuilder<>(SPANS, Line.GAP.look());
    for (Line line : edit.lines()) {
      List<Span> spans = line.spans().isEmpty() ? List.of(Words.NONE) : line.spans();
      int length = spans.stream().mapToInt(SPANS::length).sum();
      text.addParagraph(spans, StyleSpans.singleton(line.hasInlineCode(), length), line.look());
    }
    text.addParagraph(Words.NONE, false, getParagraph(edit.to()).getParagraphStyle());
    // Going through the content, and not the area, leaves the caret alone.
    getContent()
        .replace(
            getAbsolutePosition(edit.from(), 0), getAbsolutePosition(edit.to(), 0), text.build());
  }
}
