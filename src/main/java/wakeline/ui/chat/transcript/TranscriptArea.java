package wakeline.ui.chat.transcript;

import static wakeline.ui.kit.Interactions.copyToClipboard;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import javafx.scene.Node;
import javafx.scene.text.TextFlow;
import javafx.util.Duration;
import org.fxmisc.flowless.VirtualFlow;
import org.fxmisc.flowless.VirtualFlowHit;
import org.fxmisc.richtext.Caret;
import org.fxmisc.richtext.GenericStyledArea;
import org.fxmisc.richtext.model.Paragraph;
import org.fxmisc.richtext.model.ReadOnlyStyledDocumentBuilder;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.util.UndoUtils;
import wakeline.chat.search.SearchQuery;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.StyledLine;
import wakeline.ui.chat.line.TextSpan;
import wakeline.ui.chat.transcript.TranscriptDocument.LineAddress;
import wakeline.ui.fxinternals.TextShaping;

/**
 * Shows a {@link TranscriptDocument} as selectable text. A change edits only the lines that differ,
 * and keeps the selection. RichTextFX's style of a span is used for one flag: whether its line has
 * inline code.
 */
final class TranscriptArea extends GenericStyledArea<LineStyle, Span, Boolean> {
  private static final SpanOps SPANS = new SpanOps();

  private record Point(LineAddress address, int column) {}

  private final VirtualFlow<?, ?> flow;
  private TranscriptDocument document = TranscriptDocument.NONE;

  TranscriptArea(BiFunction<Span, Boolean, Node> nodes) {
    super(
        StyledLine.GAP.style(),
        TranscriptArea::applyStyle,
        false,
        SPANS,
        true,
        it -> nodes.apply(it.getSegment(), it.getStyle()));
    // Only the area's flow knows where a line is to the pixel.
    flow = (VirtualFlow<?, ?>) getChildren().getFirst();
    setId("transcript");
    setAccessibleText("Transcript");
    setEditable(false);
    setWrapText(true);
    setUndoManager(UndoUtils.noOpUndoManager());
    getCaretSelectionBind().setBlinkRate(Duration.ZERO);
    focusedProperty().subscribe(this::focusChanged);
  }

  private static void applyStyle(TextFlow paragraph, LineStyle style) {
    TextShaping.shaped(paragraph).getStyleClass().setAll(style.styleClasses());
    if (style.rightToLeft()) {
      RightToLeftParagraphs.apply(paragraph);
    }
  }

  /** The arrow keys should start from what is in view. */
  private void focusChanged(boolean focused) {
    setShowCaret(focused ? Caret.CaretVisibility.ON : Caret.CaretVisibility.OFF);
    if (focused
        && !isPressed()
        && getSelection().getLength() == 0
        && flow.getCellIfVisible(getCurrentParagraph()).isEmpty()) {
      moveTo(Math.clamp(flow.getLastVisibleIndex() - 1L, 0, document.size()), 0);
    }
  }

  VirtualFlow<?, ?> flow() {
    return flow;
  }

  TranscriptDocument document() {
    return document;
  }

  /** Returns whether anything changed. */
  boolean show(TranscriptDocument next) {
    List<TranscriptDocument.Edit> edits = document.editsTo(next);
    if (edits.isEmpty()) {
      document = next;
      return false;
    }
    Point anchor = pointAt(getAnchor());
    Point caret = pointAt(getCaretPosition());
    edits.forEach(this::apply);
    document = next;
    if (offsetOf(anchor) != getAnchor() || offsetOf(caret) != getCaretPosition()) {
      selectRange(offsetOf(anchor), offsetOf(caret));
    }
    return true;
  }

  void renumber(IntUnaryOperator newPosition) {
    document = document.renumbered(newPosition);
  }

  /** Selects the first match in a section, or else its content, and returns that line's index. */
  int selectMatch(SectionId section, SearchQuery query) {
    int start = document.startOf(section);
    List<StyledLine> lines = document.sectionAt(start).lines();
    int end = start + lines.size();
    for (int index = start; index < end; index++) {
      StyledLine line = lines.get(index - start);
      Kind kind = line.style().kind();
      if (kind != Kind.USER_HEAD && kind != Kind.AGENT_HEAD && kind != Kind.CARD) {
        Optional<SearchQuery.Match> match =
            kind == Kind.TABLE
                ? query.firstIn(line.copyText()).map(_ -> new SearchQuery.Match(0, 1))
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

  /** Must be called after each layout and each change of the selection. */
  void paintRightToLeftSelection() {
    for (int index = Math.max(0, flow.getFirstVisibleIndex());
        index <= Math.min(flow.getLastVisibleIndex(), document.size());
        index++) {
      if (getParagraph(index).getParagraphStyle().rightToLeft()) {
        RightToLeftParagraphs.paintSelection(
            flow.getCell(index).getNode(), getParagraphSelection(index));
      }
    }
  }

  /** Copies the source text, which includes hidden characters and the text of embedded nodes. */
  @Override
  public void copy() {
    if (getSelection().getLength() > 0) {
      Position from = offsetToPosition(getSelection().getStart(), Bias.Forward);
      Position to = offsetToPosition(getSelection().getEnd(), Bias.Forward);
      int end = Math.min(to.getMajor() + 1, document.size());
      copyToClipboard(
          StyledLine.copyText(
              document.lines().subList(Math.min(from.getMajor(), end), end),
              from.getMinor(),
              to.getMajor() < end ? to.getMinor() : Integer.MAX_VALUE));
    }
  }

  /** Returns the span at an offset, or the last one at the end of a line. */
  Optional<Span> spanAt(int offset) {
    Position location = offsetToPosition(offset, Bias.Forward);
    Paragraph<LineStyle, Span, Boolean> line = getParagraph(location.getMajor());
    int column = location.getMinor();
    for (Span span : line.getSegments()) {
      column -= span.displayText().length();
      if (column < 0) {
        return Optional.of(span);
      }
    }
    return line.getSegments().reversed().stream().findFirst();
  }

  /** Returns the index of the line that holds this node, which must be in view. */
  int lineOf(Node node) {
    double y = flow.sceneToLocal(node.localToScene(0, node.getLayoutBounds().getCenterY())).getY();
    return flow.hit(0, y).getCellIndex();
  }

  /** Returns the index of the line at this height, or of the nearest one. */
  int lineAt(double y) {
    VirtualFlowHit<?> hit = flow.hit(0, y);
    return hit.isCellHit() ? hit.getCellIndex() : hit.isBeforeCells() ? 0 : document.size();
  }

  /** Returns how far down a line begins, or zero if it is above the view. */
  double topOf(int index) {
    return flow.getCellIfVisible(index)
        .map(cell -> Math.max(0, cell.getNode().getLayoutY()))
        .orElse(0.0);
  }

  private Point pointAt(int offset) {
    Position location = offsetToPosition(offset, Bias.Forward);
    return new Point(document.addressOf(location.getMajor()), location.getMinor());
  }

  private int offsetOf(Point point) {
    int index = document.indexOf(point.address());
    return getAbsolutePosition(index, Math.min(point.column(), getParagraphLength(index)));
  }

  /** Edits replace whole paragraphs, so the new text ends with the start of the next one. */
  private void apply(TranscriptDocument.Edit edit) {
    var text = new ReadOnlyStyledDocumentBuilder<>(SPANS, StyledLine.GAP.style());
    for (StyledLine line : edit.lines()) {
      List<Span> spans = line.spans().isEmpty() ? List.of(TextSpan.NONE) : line.spans();
      int length = spans.stream().mapToInt(SPANS::length).sum();
      text.addParagraph(spans, StyleSpans.singleton(line.hasInlineCode(), length), line.style());
    }
    text.addParagraph(TextSpan.NONE, false, getParagraph(edit.to()).getParagraphStyle());
    // Going through the content, and not the area, leaves the caret alone.
    getContent()
        .replace(
            getAbsolutePosition(edit.from(), 0), getAbsolutePosition(edit.to(), 0), text.build());
  }
}
