package wakeline.app;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;
import wakeline.chat.sqlite.FrontEnd;
import wakeline.connection.Core;
import wakeline.connection.Surroundings;
import wakeline.connection.Switchboard;
import wakeline.link.Hint;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Theme;
import wakeline.ui.shell.MainView;

/** The composition root of the window: wires everything, and closes it in reverse order. */
final class DesktopApp implements AutoCloseable {
  private static final Duration LONG_AWAY = Duration.ofMinutes(1);

  private final Surroundings surroundings;
  private final Core core;
  private final BuiltInGateway demo;
  private final Switchboard switchboard;
  private final FxBridge bridge;
  private Instant lastFocused = Instant.now();
  private boolean closed;

  private DesktopApp(Surroundings surroundings, Core core, Executor fxThread) {
    this.surroundings = surroundings;
    this.core = core;
    this.demo = new BuiltInGateway(surroundings.folders().demo());
    this.switchboard = new Switchboard(core, surroundings, demo);
    this.bridge = new FxBridge(fxThread);
  }

  /** Blocks on the disk, so it is not for the FX thread. */
  static DesktopApp open(Map<String, String> environment, Executor fxThread) throws IOException {
    var surroundings = new Surroundings(environment);
    return new DesktopApp(
        surroundings, Core.open(surroundings.folders(), FrontEnd.WINDOW), fxThread);
  }

  void show(Stage stage, boolean onDemo) {
    var view = new MainView(switchboard, demo, core.background(), bridge);
    core.database().damageReport().ifPresent(view::alarm);
    Consumer<Optional<String>> opened =
        failure -> bridge.execute(() -> failure.ifPresent(view::alarm));
    if (onDemo) {
      switchboard.openDemo(opened);
    } else {
      switchboard.reopen(opened);
    }

    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    var scene =
        new Scene(
            view, Math.min(1100, screen.getWidth() * 0.9), Math.min(720, screen.getHeight() * 0.9));
    Theme.install(scene);
    stage.setScene(scene);
    stage.setTitle("Wakeline");
    stage.setMinWidth(820);
    stage.setMinHeight(560);
    stage.iconifiedProperty().subscribe(core.monitor()::setHidden);
    stage.focusedProperty().subscribe((_, focused) -> focusChanged(focused));
    stage.show();
    core.stallWatch().watch("window thread", bridge);
  }

  /** Also takes the operating system's own word for a wake. */
  void listenToDesktop() {
    core.monitor().listenToDesktop();
  }

  private void focusChanged(boolean focused) {
    Instant now = core.loop().wall();
    if (focused && lastFocused.plus(LONG_AWAY).isBefore(now)) {
      var hint = new Hint(Hint.Kind.FOCUS, "You came back to the window.");
      switchboard.board().get().open().ifPresent(connection -> connection.hint(hint));
    }
    lastFocused = now;
  }

  /** Every way out of the app comes here, and may come twice. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      switchboard.close();
      demo.close();
      core.close();
      surroundings.close();
    }
  }
}
