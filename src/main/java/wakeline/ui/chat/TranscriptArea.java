package wakeline.ui.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.GenericStyledArea;
import org.fxmisc.richtext.TextExt;
import org.fxmisc.richtext.model.NodeSegmentOpsBase;
import org.fxmisc.richtext.model.ReadOnlyStyledDocumentBuilder;
import org.fxmisc.richtext.model.SegmentOps;
import org.fxmisc.richtext.model.StyledDocument;
import org.fxmisc.richtext.model.TextOps;
import org.fxmisc.richtext.util.UndoUtils;
import org.reactfx.util.Either;
import wakeline.chat.Outgoing;

/**
 * Shows lines as one selectable document; the only class that knows RichTextFX. An update touches
 * only the lines that differ, so a selection and a scrolled-up view both survive streaming.
 */
final class TranscriptArea extends StackPane {
  private static final double READING_WIDTH = 760;
  private static final double MARGIN = 20;
  private static final String PLAIN = "";

  /** A segment is text, or else the buttons of a line. */
  private static final TextOps<Either<String, Line>, String> SEGMENTS =
      SegmentOps.<String>styledTextOps()
          ._or(
              new NodeSegmentOpsBase<>(Line.GAP) {
                @Override
                public int length(Line line) {
                  return line.message() == null ? 0 : 1;
                }
              },
              (_, _) -> Optional.empty());

  private final GenericStyledArea<Line.Kind, Either<String, Line>, String> area;
  private List<Line> shown = List.of(Line.GAP);

  /** Only the user ends the following: the view also leaves the end when lines wrap anew. */
  private boolean following = true;

  private boolean userMoved;

  TranscriptArea(Function<Outgoing, Node> buttons) {
    area =
        new GenericStyledArea<>(
            Line.Kind.GAP,
            (paragraph, kind) ->
                paragraph.getStyleClass().setAll("paragraph-text", kind.styleClass()),
            PLAIN,
            SEGMENTS,
            true,
            segment ->
                segment
                    .getSegment()
                    .unify(
                        TranscriptArea::text,
                        line -> line.message() == null ? text("") : buttons.apply(line.message())));
    area.setId("transcript");
    area.setAccessibleText("Transcript");
    area.setEditable(false);
    area.setWrapText(true);
    area.setUndoManager(UndoUtils.noOpUndoManager());
    widthProperty()
        .subscribe(
            width -> {
              double side = Math.max(MARGIN, (width.doubleValue() - READING_WIDTH) / 2);
              area.setPadding(new Insets(0, side, 0, side));
            });
    getChildren().add(new VirtualizedScrollPane<>(area));

    for (var input :
        List.of(MouseEvent.MOUSE_PRESSED, MouseEvent.MOUSE_DRAGGED, KeyEvent.KEY_PRESSED)) {
      addEventFilter(input, _ -> userMoved = true);
    }
    addEventFilter(ScrollEvent.SCROLL, this::scrolled);
    area.totalHeightEstimateProperty().subscribe(this::follow);
    area.heightProperty().subscribe(this::follow);
  }

  /** Shows the lines, and keeps to the end if the view was there. */
  void show(List<Line> lines) {
    if (lines.equals(shown)) {
      return;
    }
    if (userMoved) {
      following = isAtEnd();
      userMoved = false;
    }
    int most = Math.min(lines.size(), shown.size()) - 1;
    int head = 0;
    while (head < most && lines.get(head).equals(shown.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < most && lines.reversed().get(tail).equals(shown.reversed().get(tail))) {
      tail++;
    }
    replace(head, shown.size() - tail - 1, lines.subList(head, lines.size() - tail));
    shown = lines;
    follow();
  }

  void scrollToEnd() {
    following = true;
    userMoved = false;
    follow();
  }

  private void follow() {
    if (following && !userMoved) {
      area.showParagraphAtBottom(area.getParagraphs().size() - 1);
    }
  }

  /** A touchpad moves a few pixels at a time, and the first of them must already hold. */
  private void scrolled(ScrollEvent scroll) {
    boolean up = scroll.getDeltaY() > 0 && area.getEstimatedScrollY() > 0;
    following &= !up;
    userMoved = !up;
  }

  private boolean isAtEnd() {
    return area.getVisibleParagraphs().isEmpty()
        || area.allParToVisibleParIndex(shown.size() - 1).isPresent();
  }

  /** Replaces a run of paragraphs, both ends included, with at least one line. */
  private void replace(int first, int last, List<Line> lines) {
    int start = area.getAbsolutePosition(first, 0);
    int end = area.getAbsolutePosition(last, area.getParagraphLength(last));
    // Going through the content, and not the area, leaves the user's selection alone.
    area.getContent().replace(start, end, document(lines));
    // The paragraphs at the seams keep the style of those that they were joined to.
    area.setParagraphStyle(first, lines.getFirst().kind());
    area.setParagraphStyle(first + lines.size() - 1, lines.getLast().kind());
  }

  private static StyledDocument<Line.Kind, Either<String, Line>, String> document(
      List<Line> lines) {
    var document = new ReadOnlyStyledDocumentBuilder<>(SEGMENTS, Line.Kind.GAP);
    for (Line line : lines) {
      Either<String, Line> segment =
          line.message() == null ? Either.left(line.text()) : Either.right(line);
      document.addParagraph(segment, PLAIN, line.kind());
    }
    return document.build();
  }

  private static Node text(String words) {
    var text = new TextExt(words);
    text.getStyleClass().add("text");
    return text;
  }
}
