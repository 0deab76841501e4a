package wakeline.app;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.stage.Stage;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.connection.ConnectionManager;
import wakeline.connection.ConnectionManager.Result;
import wakeline.connection.CoreServices;
import wakeline.connection.FetchAheadPolicy;
import wakeline.desktop.autostart.LoginItem;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.preferences.PreferencesFile;
import wakeline.desktop.preferences.PreferencesSaver;
import wakeline.desktop.tray.DesktopSession;
import wakeline.gateway.LocalEnvironment;
import wakeline.link.ProbeTrigger;
import wakeline.loop.Publisher;
import wakeline.ui.alert.AlertFeed;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.ui.shell.MainView;
import wakeline.ui.window.AppWindow;
import wakeline.ui.window.WindowServices;

/** The composition root of the window. It wires everything, and closes it in reverse order. */
final class DesktopApp implements AutoCloseable {
  /** A window that has been shown is drawn within this time. */
  static final Duration FIRST_FRAME_TIME = Duration.ofMillis(300);

  private static final Duration LONG_ABSENCE = Duration.ofMinutes(1);

  private final LocalEnvironment environment;
  private final CoreServices core;
  private final Runnable endLaunch;
  private final Preferences preferences;
  private final PreferencesSaver saver;
  private final DesktopSession session;
  private final BuiltInGateway demo;
  private final ConnectionManager connectionManager;
  private final AlertFeed alerts;
  private final FetchAheadPolicy fetchAhead;
  private final Publisher<Result> opening = new Publisher<>(new Result.Done());
  private final Publisher<Optional<String>> warning = new Publisher<>(Optional.empty());
  private Instant lastFocused = Instant.now();
  private boolean closed;

  /**
   * Opens the database, and starts the saved connections or the demo. It blocks and needs no
   * JavaFX, which may be starting meanwhile.
   */
  DesktopApp(Map<String, String> variables, PreferencesFile.Loaded loaded, boolean onDemo)
      throws IOException {
    environment = new LocalEnvironment(variables);
    core = CoreServices.open(environment.folders(), ProcessKind.WINDOW);
    endLaunch = core.beginLaunch();
    preferences = loaded.preferences();
    saver = new PreferencesSaver(new PreferencesFile(environment.folders()), loaded.problem());
    session = new DesktopSession(variables);
    demo = new BuiltInGateway(environment.folders().demo());
    connectionManager = new ConnectionManager(core, environment, demo);
    alerts = new AlertFeed(connectionManager.state());
    fetchAhead =
        new FetchAheadPolicy(
            connectionManager.state(),
            core.monitor().onMainsPower(),
            preferences.has(Preferences.Option.SAVE_DATA));
    if (onDemo) {
      connectionManager.openDemo(opening::set);
    } else {
      connectionManager.reopen(opening::set);
    }
  }

  /** Fills the stage, on the FX thread. The window ends by running {@code quit}. */
  AppWindow window(Stage stage, Runnable quit) {
    var bridge = new FxBridge(Platform::runLater);
    var view = new MainView(connectionManager, demo, core.background(), bridge);
    Consumer<String> alarm = message -> view.showNotice(new Notice(Tone.BAD, message));
    Path home = environment.userHome();
    var window =
        new AppWindow(
            stage,
            view,
            new WindowServices(
                preferences,
                saver,
                session,
                alerts,
                LoginItem.find(environment.variables(), home),
                environment.folders().logs(),
                home,
                core.background(),
                bridge,
                quit));
    window
        .preferences()
        .subscribe(it -> fetchAhead.setSaveData(it.has(Preferences.Option.SAVE_DATA)));
    core.database().damageReport().ifPresent(alarm);
    bridge
        .observe(opening)
        .subscribe(
            result -> {
              if (result instanceof Result.Failed(String message)) {
                alarm.accept(message);
              }
            });
    bridge.observe(core.database().saveProblem()).subscribe(view::showSaveProblem);
    bridge.observe(warning).subscribe(message -> message.ifPresent(alarm));
    Stream.of(stage.iconifiedProperty(), stage.showingProperty())
        .forEach(
            each ->
                each.subscribe(
                    (_, _) -> core.monitor().setHidden(stage.isIconified() || !stage.isShowing())));
    stage.focusedProperty().subscribe((_, focused) -> focusChanged(focused));
    stage.setOnShown(_ -> bridge.schedule(FIRST_FRAME_TIME, endLaunch));
    return window;
  }

  ConnectionManager.State connections() {
    return connectionManager.state().get();
  }

  /** Shows a failure of the app itself at the top of the window. Any thread may call. */
  void warn(String message) {
    warning.set(Optional.of(message));
  }

  /** Starts what can wait until the window is there. */
  void startDeferredWork(AppWindow window) {
    core.stallDetector().watch("window thread", Platform::runLater);
    core.monitor().listenToDesktop();
    new HeapTrimmer(core.loop(), Runtime.getRuntime()::totalMemory, System::gc).start();
    window.showIcons();
    window.joinTray();
  }

  private void focusChanged(boolean focused) {
    Instant now = core.loop().wall();
    if (focused && lastFocused.plus(LONG_ABSENCE).isBefore(now)) {
      var trigger = new ProbeTrigger(ProbeTrigger.Kind.FOCUS, "You came back to the window.");
      connections().live().forEach(connection -> connection.hint(trigger));
    }
    lastFocused = now;
  }

  /** Every way of quitting calls this, possibly twice. The user's drafts are saved first. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      connectionManager.close();
      demo.close();
      core.close();
      saver.close();
      session.close();
      environment.close();
    }
  }
}
