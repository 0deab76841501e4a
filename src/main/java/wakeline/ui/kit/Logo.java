package wakeline.ui.kit;

import static wakeline.ui.kit.Widgets.styled;

import javafx.scene.Group;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.SVGPath;
import javafx.scene.transform.Scale;

/** Wakeline's logo, a flat line that rises into a W. */
public final class Logo extends Group {
  /** This path is drawn on a square of 64 units, and must match {@code icons/wakeline.svg}. */
  public static final String LINE = "M9 27h9l7 19 7-26 7 26 7-19h9";

  private static final double GRID = 64;

  public Logo(double size) {
    var line = new SVGPath();
    line.setContent(LINE);
    var mark = new Group(styled(new Rectangle(GRID, GRID), "logo-tile"), styled(line, "logo-line"));
    mark.getTransforms().add(new Scale(size / GRID, size / GRID));
    getChildren().add(mark);
  }
}
