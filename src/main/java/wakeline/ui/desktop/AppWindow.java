package wakeline.ui.desktop;

import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import wakeline.desktop.OperatingSystem;
import wakeline.desktop.Preferences;
import wakeline.desktop.Preferences.Option;
import wakeline.desktop.session.Tray;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.ui.shell.MainView;

/** The main window with what surrounds its view, and its life: shown, in the tray, or closed. */
public final class AppWindow implements Menus.Host {
  /** On macOS, Quit reaches JavaFX as a request to close the window, so that must not just hide. */
  static final boolean CAN_CLOSE_TO_TRAY = OperatingSystem.current() != OperatingSystem.MAC;

  private final Stage stage;
  private final Services services;
  private final ObjectProperty<Preferences> preferences;
  private final ObservableValue<Boolean> iconShows;
  private final Appearance appearance;
  private final Placement placement;
  private final SideWindow side;
  private final Menus menus;
  private final Outlook outlook;
  private boolean inTray;

  public AppWindow(Stage stage, MainView view, Services services) {
    this.stage = stage;
    this.services = services;
    FxBridge bridge = services.bridge();
    preferences = new SimpleObjectProperty<>(services.preferences());
    iconShows = bridge.observe(services.session().iconShows());
    appearance = new Appearance(preferences);
    placement = new Placement(stage, preferences, bridge);
    side = new SideWindow(stage, appearance);
    menus = new Menus(view, preferences, this, new Support(stage, view, services));
    outlook = new Outlook(view.connection(), bridge);

    preferences.subscribe((_, now) -> services.saver().save(now));
    preferences.map(Preferences::zoom).subscribe((_, _) -> side.fit());
    bridge
        .observe(services.saver().problem())
        .subscribe(
            problem -> {
              if (!problem.isEmpty()) {
                view.tell(new Notice(Tone.WARN, problem));
              }
            });

    ObservableValue<Boolean> focused =
        stage.focusedProperty().and(stage.showingProperty()).and(stage.iconifiedProperty().not());
    Toasts toasts =
        Attention.install(view, outlook, focused, preferences::get, services, this::reveal);
    var layers = new StackPane(view, toasts);
    layers.setMinSize(0, 0);
    view.setMinSize(0, 0);
    var root = new BorderPane();
    root.setTop(menus.bar());
    root.setCenter(layers);
    var scene = new Scene(root);
    appearance.dress(scene);
    menus.addSpareKeys(scene);

    stage.setScene(scene);
    stage.titleProperty().bind(outlook.waiting().map(AppWindow::title));
    stage.getIcons().setAll(icons());
    stage.setOnCloseRequest(
        request -> {
          request.consume();
          closeWindow();
        });
  }

  public void show(boolean minimized) {
    inTray = false;
    placement.restore();
    stage.setIconified(minimized);
    stage.show();
  }

  /** Looks for a tray, which may load a whole toolkit: not for the way to the first frame. */
  public void joinTray() {
    Executor fx = services.bridge();
    var actions =
        List.of(
            new Tray.Action("Open Wakeline", () -> fx.execute(this::reveal)),
            new Tray.Action("Quit", () -> fx.execute(this::quit)));
    preferences
        .map(it -> it.has(Option.TRAY))
        .subscribe(
            wanted -> {
              if (wanted) {
                services.session().addIcon(actions);
              } else {
                services.session().removeIcon();
              }
            });
    outlook.trayState().subscribe((_, _) -> trayChanged());
    iconShows.subscribe((_, _) -> trayChanged());
  }

  /** Brings the window to the front, from the tray or from wherever else it is. */
  public void reveal() {
    if (!stage.isShowing()) {
      show(false);
    }
    stage.setIconified(false);
    stage.toFront();
    stage.requestFocus();
  }

  @Override
  public void showPreferences() {
    var login = new StartAtLogin(services.loginItem(), services.background(), services.bridge());
    side.show("Preferences", new PreferencesView(preferences, iconShows, login));
    login.state().map(StartAtLogin.State::problem).subscribe((_, _) -> side.fit());
  }

  @Override
  public void showShortcuts() {
    side.show("Keyboard shortcuts", new ShortcutsView(menus.bar()));
  }

  @Override
  public void showAbout() {
    side.show("About Wakeline", new AboutView(() -> side.show("Licences", new LicencesView())));
  }

  @Override
  public void closeWindow() {
    if (CAN_CLOSE_TO_TRAY && iconShows.getValue() && preferences.get().has(Option.CLOSE_TO_TRAY)) {
      hide();
      inTray = true;
    } else {
      quit();
    }
  }

  @Override
  public void quit() {
    hide();
    inTray = false;
    appearance.close();
    services.quit().run();
  }

  private void hide() {
    placement.note();
    side.close();
    stage.hide();
  }

  private void trayChanged() {
    if (iconShows.getValue()) {
      services.session().show(TrayPicture.of(outlook.trayState().getValue()));
    } else if (inTray) {
      // With the icon gone, nothing would be left to find the app by.
      show(true);
    }
  }

  private static String title(Set<String> waiting) {
    return waiting.isEmpty() ? "Wakeline" : "(" + waiting.size() + " waiting) Wakeline";
  }

  /** A Mac's windows have no icon, and its Dock takes the bundle's. */
  private static List<Image> icons() {
    return OperatingSystem.current() == OperatingSystem.MAC
        ? List.of()
        : Stream.of(16, 32, 48, 128)
            .map(size -> new Image("/wakeline/desktop/wakeline-" + size + ".png"))
            .toList();
  }
}
