package wakeline.ui.window;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.Property;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.layout.Region;
import javafx.stage.Screen;
import javafx.stage.Stage;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.preferences.Preferences.Option;
import wakeline.desktop.preferences.WindowBounds;
import wakeline.desktop.preferences.WindowFrame;
import wakeline.ui.kit.FxBridge;

/** Restores the window's last bounds as far as the current screens allow, and saves its moves. */
final class WindowPlacement {
  private static final int DEFAULT_WIDTH = 1100;
  private static final int DEFAULT_HEIGHT = 760;
  private static final int MIN_WIDTH = 820;
  private static final int MIN_HEIGHT = 560;

  /** A window that is being maximised reports its new size before it reports its new state. */
  private static final Duration SETTLE_TIME = Duration.ofMillis(400);

  private final Stage stage;
  private final Property<Preferences> preferences;
  private final FxBridge bridge;
  private int moves;
  private boolean shownMaximised;

  WindowPlacement(Stage stage, Property<Preferences> preferences, FxBridge bridge) {
    this.stage = stage;
    this.preferences = preferences;
    this.bridge = bridge;
    Stream.of(
            stage.xProperty(),
            stage.yProperty(),
            stage.widthProperty(),
            stage.heightProperty(),
            stage.maximizedProperty())
        .forEach(property -> property.subscribe((_, _) -> moved()));
    stage.maximizedProperty().subscribe((_, maximised) -> maximisedChanged(maximised));
    preferences.map(Preferences::zoom).subscribe((_, _) -> zoomed());
  }

  /** Must be called before the window is shown. */
  void restore() {
    Preferences now = preferences.getValue();
    WindowBounds centred =
        WindowBounds.centred(DEFAULT_WIDTH, DEFAULT_HEIGHT, screens().getFirst());
    WindowBounds bounds = fit(now.window().orElse(centred));
    if (now.frame().isPresent() && Double.isNaN(stage.getWidth()) && !now.has(Option.MAXIMISED)) {
      placeContent(bounds, now.frame().get());
    } else {
      place(bounds);
    }
    stage.setMaximized(now.has(Option.MAXIMISED));
    shownMaximised = now.has(Option.MAXIMISED);
  }

  void save() {
    if (stage.isShowing() && !stage.isIconified() && !stage.isFullScreen()) {
      Preferences now = preferences.getValue().with(Option.MAXIMISED, stage.isMaximized());
      Preferences placed = frame().map(now::with).orElse(now).with(bounds());
      preferences.setValue(stage.isMaximized() ? now : placed);
    }
  }

  private void moved() {
    int move = ++moves;
    bridge.schedule(
        SETTLE_TIME,
        () -> {
          if (move == moves) {
            save();
          }
        });
  }

  /** GTK has no other size to go back to for a window that was maximised from the start. */
  private void maximisedChanged(boolean maximised) {
    if (!maximised && shownMaximised) {
      shownMaximised = false;
      preferences
          .getValue()
          .window()
          .ifPresent(bounds -> bridge.schedule(SETTLE_TIME, () -> place(bounds)));
    }
  }

  private void zoomed() {
    WindowBounds minimum = applyMinimumSize();
    if (!stage.isMaximized()
        && !bounds().atLeast(minimum.width(), minimum.height()).equals(bounds())) {
      place(bounds());
    }
  }

  private WindowBounds fit(WindowBounds wanted) {
    WindowBounds minimum = applyMinimumSize();
    return wanted.atLeast(minimum.width(), minimum.height()).fittedTo(screens());
  }

  /**
   * X11 reports a frame only once the window shows. A window that is given its outer size is thus
   * drawn too large at first.
   */
  private void placeContent(WindowBounds bounds, WindowFrame frame) {
    stage.setX(bounds.x());
    stage.setY(bounds.y());
    ((Region) stage.getScene().getRoot())
        .setPrefSize(bounds.width() - frame.width(), bounds.height() - frame.height());
  }

  private Optional<WindowFrame> frame() {
    Scene scene = stage.getScene();
    return WindowFrame.of(
        Math.round(stage.getWidth() - scene.getWidth()),
        Math.round(stage.getHeight() - scene.getHeight()));
  }

  private void place(WindowBounds wanted) {
    WindowBounds bounds = fit(wanted);
    stage.setX(bounds.x());
    stage.setY(bounds.y());
    stage.setWidth(bounds.width());
    stage.setHeight(bounds.height());
  }

  /** Larger text needs a larger window, though not in proportion: margins do not grow. */
  private WindowBounds applyMinimumSize() {
    double scale = Math.max(1, 0.3 + 0.007 * preferences.getValue().zoom());
    WindowBounds minimum =
        new WindowBounds(0, 0, (int) (MIN_WIDTH * scale), (int) (MIN_HEIGHT * scale))
            .fittedTo(screens());
    stage.setMinWidth(minimum.width());
    stage.setMinHeight(minimum.height());
    return minimum;
  }

  private WindowBounds bounds() {
    return toBounds(
        new Rectangle2D(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight()));
  }

  /** The primary screen comes first. */
  private static List<WindowBounds> screens() {
    return Stream.concat(Stream.of(Screen.getPrimary()), Screen.getScreens().stream())
        .map(screen -> toBounds(screen.getVisualBounds()))
        .toList();
  }

  private static WindowBounds toBounds(Rectangle2D area) {
    return new WindowBounds(
        (int) Math.round(area.getMinX()),
        (int) Math.round(area.getMinY()),
        (int) Math.round(area.getWidth()),
        (int) Math.round(area.getHeight()));
  }
}
