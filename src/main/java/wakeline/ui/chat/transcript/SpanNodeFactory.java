package wakeline.ui.chat.transcript;

import static wakeline.ui.fxinternals.TextShaping.shaped;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.copyButton;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;

import java.net.URI;
import java.util.concurrent.Callable;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableDoubleValue;
import javafx.beans.value.ObservableValue;
import javafx.geometry.NodeOrientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.fxmisc.richtext.TextExt;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.BackgroundTask;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.TextSpan;
import wakeline.ui.chat.line.TextSpan.Style;
import wakeline.ui.kit.Icons;

/** Creates the node of a span whenever its line comes into view. */
final class SpanNodeFactory {

  interface Listener {

    void setOpen(int position, boolean open);

    void copyCode(Node header);
  }

  private final TranscriptHost host;
  private final Listener listener;
  private final ObservableDoubleValue lineWidth;

  SpanNodeFactory(TranscriptHost host, Listener listener, ObservableDoubleValue lineWidth) {
    this.host = host;
    this.listener = listener;
    this.lineWidth = lineWidth;
  }

  /** Inline code has a background, which needs RichTextFX's heavier text node in its whole line. */
  Node create(Span span, boolean besideInlineCode) {
    return switch (span) {
      case TextSpan textSpan -> text(besideInlineCode ? new TextExt() : new Text(), textSpan);
      case Span.ListMarker marker -> new HangingMarker(marker);
      case Span.CodeHeader header -> fullWidth(codeHeader(header));
      case Span.TableRow row -> fullWidth(row(row));
      case Span.CardHeader card -> fullWidth(card(card));
      case Span.Divider divider -> fullWidth(divider(divider));
      case Span.Actions actions -> host.buttons(actions.message());
      case Span.Formula formula -> host.formula(formula, lineWidth);
      case Span.File file -> fullWidth(host.file(file));
      case Span.Thumbnail(Attachment picture) -> host.thumbnail(picture);
      case Span.Task(BackgroundTask task) -> fullWidth(new TaskView(task, () -> host.stop(task)));
    };
  }

  private Text text(Text text, TextSpan textSpan) {
    styled(text, "words").setText(textSpan.displayText());
    for (Style spanStyle : textSpan.styles()) {
      if (spanStyle != Style.EMPHASIS || canSlant(textSpan.text())) {
        text.getStyleClass().add("ink-" + LineStyle.styleClass(spanStyle));
      }
    }
    URI link = textSpan.link();
    if (link != null) {
      text.getStyleClass().add("link");
      // A link's text can differ from its address, so a tooltip shows the address.
      text.setOnMouseEntered(
          _ -> {
            text.setOnMouseEntered(null);
            Tooltip.install(text, new Tooltip(link.toASCIIString()));
          });
      text.setOnMouseClicked(
          click -> {
            if (click.getButton() == MouseButton.PRIMARY
                && click.getClickCount() == 1
                && click.isStillSincePress()) {
              host.browse(link);
            }
          });
    }
    return text;
  }

  /** Arabic and the Indic scripts have no italics, and JavaFX then draws another font's glyphs. */
  private static boolean canSlant(String text) {
    return text.chars().noneMatch(codePoint -> codePoint >= 0x0600 && codePoint < 0x1100);
  }

  private Region codeHeader(Span.CodeHeader header) {
    var bar = styled(new HBox(label(header.language(), "language"), spacer()), "code-head");
    Button copy = styled(copyButton("Copy code", () -> listener.copyCode(bar)), "copy");
    copy.setGraphic(Icons.of(Feather.COPY));
    copy.setOnMouseExited(_ -> copy.setText("Copy"));
    bar.getChildren().add(copy);
    return bar;
  }

  private Region row(Span.TableRow row) {
    var grid = styled(new GridPane(), row.header() ? "table-head" : "table-row");
    double total = row.cells().stream().mapToInt(Span.Cell::weight).sum();
    for (Span.Cell cell : row.cells()) {
      var flow = styled(shaped(new TextFlow()), "table-text");
      for (int line = 0; line < cell.lines().size(); line++) {
        if (line > 0) {
          flow.getChildren().add(new Text("\n"));
        }
        cell.lines().get(line).forEach(span -> flow.getChildren().add(create(span, false)));
      }
      flow.setTextAlignment(cell.alignment());
      flow.setMinWidth(0);
      grid.add(flow, grid.getColumnConstraints().size(), 0);
      var column = new ColumnConstraints();
      column.setPercentWidth(100 * cell.weight() / total);
      grid.getColumnConstraints().add(column);
    }
    return grid;
  }

  private Region card(Span.CardHeader card) {
    Label title = label(card.title(), "card-title");
    Label detail = growing(label(card.detail(), "card-detail"));
    Label status = label(card.status(), "card-status");
    // Only the detail gives way when the line is too narrow.
    detail.setPrefWidth(0);

    var chevron = Icons.of(card.open() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
    Button header = button("", () -> listener.setOpen(card.position(), !card.open()), "card-head");
    header.setGraphic(
        styled(new HBox(chevron, Icons.of(card.icon()), title, detail, status), "card-row"));
    header.setId("card-" + card.position());
    header.setAccessibleText(card.copyText(0, 1) + (card.open() ? ", open" : ", folded"));
    return card.failed() ? styled(header, "failed") : header;
  }

  private static Region divider(Span.Divider divider) {
    Label caption = label(divider.caption());
    return styled(new HBox(styled(spacer(), "rule"), caption, styled(spacer(), "rule")), "divider");
  }

  /** A text flow gives a node its preferred width and no more. */
  private Region fullWidth(Region node) {
    ObservableValue<Double> sides =
        node.parentProperty()
            .flatMap(line -> ((Region) line).insetsProperty())
            .map(insets -> insets.getLeft() + insets.getRight())
            .orElse(0.0);
    node.setMinWidth(0);
    Callable<Double> width = () -> Math.max(0, Math.floor(lineWidth.get() - sides.getValue() - 2));
    node.prefWidthProperty().bind(Bindings.createDoubleBinding(width, lineWidth, sides));
    return node;
  }

  /** Takes no width and draws in the margin, so that wrapped lines align with the first. */
  private static final class HangingMarker extends Region {
    private final Text glyph;

    HangingMarker(Span.ListMarker marker) {
      glyph = marker.icon() == null ? new Text(marker.text()) : Icons.of(marker.icon());
      glyph.setAccessibleText(marker.text());
      glyph.setManaged(false);
      getChildren().add(styled(glyph, marker.icon() == null ? "marker" : "marker-icon"));
      setMaxSize(0, 0);
    }

    @Override
    public boolean usesMirroring() {
      return false;
    }

    @Override
    public double getBaselineOffset() {
      return 0;
    }

    @Override
    protected void layoutChildren() {
      double size = glyph.getFont().getSize();
      double gap = 0.45 * size;
      boolean fromRight = getEffectiveNodeOrientation() == NodeOrientation.RIGHT_TO_LEFT;
      glyph.setX(fromRight ? gap : -glyph.getLayoutBounds().getWidth() - gap);
      glyph.setY(glyph instanceof FontIcon ? 0.12 * size : 0);
    }
  }
}
