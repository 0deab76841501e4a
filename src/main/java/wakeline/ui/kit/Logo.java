package wakeline.ui.kit;

import javafx.scene.Group;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.SVGPath;
import javafx.scene.transform.Scale;

/** Wakeline's mark: a flat line that wakes into a W. */
public final class Logo extends Group {
  /** The line, as a path on a square of 64. {@code icons/wakeline.svg} draws the same. */
  public static final String LINE = "M9 27h9l7 19 7-26 7 26 7-19h9";

  private static final double GRID = 64;

  public Logo(double size) {
    var line = new SVGPath();
    line.setContent(LINE);
    var mark =
        new Group(
            Widgets.styled(new Rectangle(GRID, GRID), "logo-tile"),
            Widgets.styled(line, "logo-line"));
    mark.getTransforms().add(new Scale(size / GRID, size / GRID));
    getChildren().add(mark);
  }
}
