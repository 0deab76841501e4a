package wakeline.ui.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Insets;
import javafx.scene.Node;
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
  }

  /** Shows the lines, and keeps to the end if the view was there. */
  void show(List<Line> lines) {
    if (lines.equals(shown)) {
      return;
    }
    boolean following = isAtEnd();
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
    if (following) {
      scrollToEnd();
    }
  }

  void scrollToEnd() {
    area.showParagraphAtBottom(shown.size() - 1);
  }

  @Override
  public void resize(double width, double height) {
    // A card that appears below takes room from the transcript, and must not hide its last lines.
    boolean following = height != getHeight() && isAtEnd();
    super.resize(width, height);
    if (following) {
      scrollToEnd();
    }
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
