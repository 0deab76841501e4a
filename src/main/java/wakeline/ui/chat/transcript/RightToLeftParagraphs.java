package wakeline.ui.chat.transcript;

import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import javafx.collections.ListChangeListener;
import javafx.geometry.Insets;
import javafx.geometry.NodeOrientation;
import javafx.scene.Node;
import javafx.scene.control.IndexRange;
import javafx.scene.shape.Path;
import javafx.scene.text.TextFlow;
import javafx.scene.transform.Scale;

/**
 * Makes a paragraph run from the right. JavaFX then gives the shapes of its selection, caret and
 * backgrounds mirrored, and RichTextFX draws them as given, so they are mirrored back here.
 */
final class RightToLeftParagraphs {
  private static final String SELECTION_CLASS = "turned-selection";

  private RightToLeftParagraphs() {}

  static void apply(TextFlow paragraph) {
    paragraph.setNodeOrientation(NodeOrientation.RIGHT_TO_LEFT);
    var mirror = new Scale(-1, 1);
    Runnable centre = () -> mirror.setPivotX(contentWidth(paragraph) / 2);
    paragraph.widthProperty().subscribe(centre);
    paragraph.insetsProperty().subscribe(centre);
    centre.run();
    var selection = styled(new Path(), SELECTION_CLASS);
    selection.setManaged(false);
    selection.setViewOrder(1);
    selection.layoutXProperty().bind(paragraph.insetsProperty().map(Insets::getLeft));
    selection.layoutYProperty().bind(paragraph.insetsProperty().map(Insets::getTop));
    paragraph.getChildren().add(selection);
    reflect(paragraph.getChildren(), mirror);
    ListChangeListener<Node> added =
        change -> {
          while (change.next()) {
            reflect(change.getAddedSubList(), mirror);
            // The caret is one node, which moves from paragraph to paragraph.
            change.getRemoved().forEach(node -> node.getTransforms().remove(mirror));
          }
        };
    paragraph.getChildren().addListener(added);
  }

  /**
   * Paints the selection of a line that has been laid out. RichTextFX's own is hidden, since it
   * extends the end of a line to the right, which is the wrong side.
   */
  @SuppressWarnings("deprecation") // Its successor adds the insets, which would be mirrored too.
  static void paintSelection(Node line, IndexRange columns) {
    if (line.lookup("." + SELECTION_CLASS) instanceof Path selection
        && selection.getParent() instanceof TextFlow paragraph) {
      if (columns.getLength() == 0) {
        selection.getElements().clear();
      } else {
        selection.getElements().setAll(paragraph.rangeShape(columns.getStart(), columns.getEnd()));
      }
    }
  }

  private static double contentWidth(TextFlow paragraph) {
    return paragraph.getWidth() - paragraph.snappedLeftInset() - paragraph.snappedRightInset();
  }

  private static void reflect(List<? extends Node> nodes, Scale mirror) {
    for (Node node : nodes) {
      if (node instanceof Path shape) {
        shape.setNodeOrientation(NodeOrientation.LEFT_TO_RIGHT);
        shape.getTransforms().setAll(mirror);
      }
    }
  }
}
