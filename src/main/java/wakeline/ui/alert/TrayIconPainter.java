package wakeline.ui.alert;

import java.nio.IntBuffer;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.PixelFormat;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.SVGPath;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.shape.StrokeLineJoin;
import wakeline.desktop.tray.StatusIcon;
import wakeline.ui.kit.Logo;

/** Draws a {@link TrayState} in fixed colours, since the system's panel ignores the app's theme. */
public final class TrayIconPainter {
  private static final int SIZE = StatusIcon.Content.SIZE;
  private static final Color BLUE = Color.web("#0969da");
  private static final Color GREY = Color.web("#57606a");
  private static final Color GREEN = Color.web("#2da44e");
  private static final Color AMBER = Color.web("#f2b01e");
  private static final Color RED = Color.web("#cf222e");

  private TrayIconPainter() {}

  public static StatusIcon.Content paint(TrayState state) {
    var tile = new Rectangle(SIZE, SIZE, state.line() == TrayState.Line.AWAKE ? BLUE : GREY);
    tile.setArcWidth(30);
    tile.setArcHeight(30);
    String line =
        switch (state.line()) {
          case AWAKE -> Logo.LINE;
          case BROKEN -> "M10 27h6m13 0h6m13 0h6";
          case FLAT -> "M10 27h44";
        };
    var picture = new Group(tile, stroke(line, Color.WHITE));
    picture.getChildren().addAll(badge(state.badge()));

    var view = new SnapshotParameters();
    view.setFill(Color.TRANSPARENT);
    view.setViewport(new Rectangle2D(0, 0, SIZE, SIZE));
    IntBuffer pixels = IntBuffer.allocate(SIZE * SIZE);
    picture
        .snapshot(view, null)
        .getPixelReader()
        .getPixels(0, 0, SIZE, SIZE, PixelFormat.getIntArgbInstance(), pixels, SIZE);
    return new StatusIcon.Content(pixels.clear().asReadOnlyBuffer(), state.lines());
  }

  private static List<Node> badge(TrayState.Badge badge) {
    return switch (badge) {
      case NONE -> List.of();
      case DOT -> List.of(solid("M35 48a13 13 0 1 0 26 0a13 13 0 1 0-26 0z", GREEN));
      case TRIANGLE -> List.of(solid("M45 32l17 30h-34z", AMBER), stroke("M45 45v9", Color.BLACK));
      case CROSS ->
          List.of(solid("M32 32h30v30h-30z", RED), stroke("M41 41l12 12m0-12l-12 12", Color.WHITE));
    };
  }

  private static SVGPath solid(String outline, Color colour) {
    SVGPath shape = stroke(outline, Color.WHITE);
    shape.setStrokeWidth(3);
    shape.setFill(colour);
    return shape;
  }

  private static SVGPath stroke(String path, Color colour) {
    var shape = new SVGPath();
    shape.setContent(path);
    shape.setFill(null);
    shape.setStroke(colour);
    shape.setStrokeWidth(6);
    shape.setStrokeLineCap(StrokeLineCap.ROUND);
    shape.setStrokeLineJoin(StrokeLineJoin.ROUND);
    return shape;
  }
}
