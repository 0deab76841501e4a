package wakeline.ui.desktop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javafx.beans.property.Property;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import wakeline.desktop.Box;
import wakeline.desktop.Preferences;
import wakeline.desktop.Preferences.Option;

/** Puts the window where it was last time, as far as today's screens allow, and notes its moves. */
final class Placement {
  private static final int USUAL_WIDTH = 1100;
  private static final int USUAL_HEIGHT = 760;
  private static final int LEAST_WIDTH = 820;
  private static final int LEAST_HEIGHT = 560;

  private final Stage stage;
  private final Property<Preferences> preferences;
  private final Executor shortly;
  private int moves;
  private boolean shownMaximised;

  Placement(Stage stage, Property<Preferences> preferences, Executor fxThread) {
    this.stage = stage;
    this.preferences = preferences;
    // A window that is being maximised reports its new size before it reports why.
    shortly = CompletableFuture.delayedExecutor(400, MILLISECONDS, fxThread);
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

  /** For a window that is about to be shown. */
  void restore() {
    Preferences now = preferences.getValue();
    place(
        now.window().orElseGet(() -> Box.centred(USUAL_WIDTH, USUAL_HEIGHT, screens().getFirst())));
    stage.setMaximized(now.has(Option.MAXIMISED));
    shownMaximised = now.has(Option.MAXIMISED);
  }

  void note() {
    if (stage.isShowing() && !stage.isIconified() && !stage.isFullScreen()) {
      Preferences now = preferences.getValue().with(Option.MAXIMISED, stage.isMaximized());
      preferences.setValue(stage.isMaximized() ? now : now.with(bounds()));
    }
  }

  private void moved() {
    int move = ++moves;
    shortly.execute(
        () -> {
          if (move == moves) {
            note();
          }
        });
  }

  /** GTK has no other size to go back to for a window that was maximised from the start. */
  private void maximisedChanged(boolean maximised) {
    if (!maximised && shownMaximised) {
      shownMaximised = false;
      preferences.getValue().window().ifPresent(box -> shortly.execute(() -> place(box)));
    }
  }

  private void zoomed() {
    Box least = limit();
    if (!stage.isMaximized() && !bounds().atLeast(least.width(), least.height()).equals(bounds())) {
      place(bounds());
    }
  }

  private void place(Box wanted) {
    Box least = limit();
    Box box = wanted.atLeast(least.width(), least.height()).fittedTo(screens());
    stage.setX(box.x());
    stage.setY(box.y());
    stage.setWidth(box.width());
    stage.setHeight(box.height());
  }

  /** Larger text needs a larger window, though not in proportion: margins do not grow. */
  private Box limit() {
    double scale = Math.max(1, 0.3 + 0.007 * preferences.getValue().zoom());
    Box least =
        new Box(0, 0, (int) (LEAST_WIDTH * scale), (int) (LEAST_HEIGHT * scale))
            .fittedTo(screens());
    stage.setMinWidth(least.width());
    stage.setMinHeight(least.height());
    return least;
  }

  private Box bounds() {
    return box(new Rectangle2D(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight()));
  }

  /** The primary screen comes first. */
  private static List<Box> screens() {
    return Stream.concat(Stream.of(Screen.getPrimary()), Screen.getScreens().stream())
        .map(screen -> box(screen.getVisualBounds()))
        .toList();
  }

  private static Box box(Rectangle2D area) {
    return new Box(
        (int) Math.round(area.getMinX()),
        (int) Math.round(area.getMinY()),
        (int) Math.round(area.getWidth()),
        (int) Math.round(area.getHeight()));
  }
}
