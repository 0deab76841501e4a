package wakeline.ui.window;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.preferences.Preferences.Option;
import wakeline.desktop.tray.StatusIcon;
import wakeline.io.OperatingSystem;
import wakeline.ui.alert.AlertController;
import wakeline.ui.alert.TrayIconPainter;
import wakeline.ui.alert.TrayState;
import wakeline.ui.gateways.InboxCount;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.shell.MainView;

/** Assembles the main window, and shows it, hides it in the tray or closes it. */
public final class AppWindow implements AppMenuBar.WindowActions {
  /** On macOS, Quit reaches JavaFX as a request to close the window, so that must not just hide. */
  static final boolean CAN_CLOSE_TO_TRAY = OperatingSystem.current() != OperatingSystem.MAC;

  private final Stage stage;
  private final WindowServices services;
  private final ObjectProperty<Preferences> preferences;
  private final ObservableValue<Boolean> trayIconShowing;
  private final Appearance appearance;
  private final WindowPlacement placement;
  private final SideWindow sideWindow;
  private final AppMenuBar menus;
  private final ObservableValue<TrayState> trayState;
  private boolean inTray;

  public AppWindow(Stage stage, MainView view, WindowServices services) {
    this.stage = stage;
    this.services = services;
    FxBridge bridge = services.bridge();
    preferences = new SimpleObjectProperty<>(services.preferences());
    trayIconShowing = bridge.observe(services.session().iconVisible());
    appearance = new Appearance(preferences);
    placement = new WindowPlacement(stage, preferences, bridge);
    sideWindow = new SideWindow(stage, appearance);
    menus = new AppMenuBar(view, preferences, this, new SupportActions(stage, view, services));
    trayState = view.overview().gateways().map(TrayState::of);

    preferences.subscribe((_, now) -> services.saver().save(now));
    preferences.map(Preferences::zoom).subscribe((_, _) -> sideWindow.fit());
    bridge
        .observe(services.saver().problem())
        .subscribe(
            problem -> {
              if (!problem.isEmpty()) {
                view.showNotice(Notice.warn(problem));
              }
            });

    ObservableValue<Boolean> focused =
        stage.focusedProperty().and(stage.showingProperty()).and(stage.iconifiedProperty().not());
    Node toasts =
        new AlertController(view, focused, this::reveal)
            .start(services.alerts(), services.session(), preferences::get, bridge);
    var layers = new StackPane(view, toasts);
    layers.setMinSize(0, 0);
    view.setMinSize(0, 0);
    var root = new BorderPane();
    var scene = new Scene(root);
    appearance.applyTo(scene);
    stage.setScene(scene);
    // A new scene and each new stylesheet restyle whatever the scene holds.
    root.setTop(menus.bar());
    root.setCenter(layers);
    menus.addZoomKeys(scene);

    stage.titleProperty().bind(view.overview().inboxCount().map(AppWindow::title));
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

  public ObservableValue<Preferences> preferences() {
    return preferences;
  }

  /** Scaling the icons holds up the FX thread, so call it after the first frame. */
  public void showIcons() {
    stage.getIcons().setAll(icons());
  }

  /** Looks for a tray. That may load a whole toolkit, so call it after the first frame. */
  public void joinTray() {
    Executor fx = services.bridge();
    var actions =
        List.of(
            new StatusIcon.Action("Open Wakeline", () -> fx.execute(this::reveal)),
            new StatusIcon.Action("Quit", () -> fx.execute(this::quit)));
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
    trayState.subscribe((_, _) -> trayChanged());
    trayIconShowing.subscribe((_, _) -> trayChanged());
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
    var login =
        new StartAtLoginViewModel(services.loginItem(), services.background(), services.bridge());
    sideWindow.show("Preferences", new PreferencesView(preferences, trayIconShowing, login));
    login.state().map(StartAtLoginViewModel.State::problem).subscribe((_, _) -> sideWindow.fit());
  }

  @Override
  public void showShortcuts() {
    sideWindow.show("Keyboard shortcuts", new ShortcutsView(menus.bar()));
  }

  @Override
  public void showAbout() {
    sideWindow.show(
        "About Wakeline", new AboutView(() -> sideWindow.show("Licences", new LicencesView())));
  }

  @Override
  public void closeWindow() {
    if (CAN_CLOSE_TO_TRAY
        && trayIconShowing.getValue()
        && preferences.get().has(Option.CLOSE_TO_TRAY)) {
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
    placement.save();
    sideWindow.close();
    stage.hide();
  }

  private void trayChanged() {
    if (trayIconShowing.getValue()) {
      services.session().show(TrayIconPainter.paint(trayState.getValue()));
    } else if (inTray) {
      // With the icon gone, nothing would be left to find the app by.
      show(true);
    }
  }

  private static String title(InboxCount inbox) {
    return inbox.text().isEmpty() ? "Wakeline" : "(" + inbox.text() + ") Wakeline";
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
