package wakeline.app;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.scene.control.Alert;
import javafx.stage.Stage;
import org.slf4j.LoggerFactory;
import wakeline.desktop.AppFolders;
import wakeline.desktop.EmojiFont;
import wakeline.desktop.instance.SingleInstanceLock;
import wakeline.desktop.preferences.PreferencesFile;
import wakeline.io.Errors;
import wakeline.io.OperatingSystem;
import wakeline.io.UserFacingException;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Cancellable;
import wakeline.net.JvmNetworking;
import wakeline.ui.fxinternals.FontPreloader;
import wakeline.ui.window.AppWindow;
import wakeline.ui.window.Appearance;

/** Starts JavaFX and runs the app until its window closes, or says what the machine lacks. */
final class WindowLauncher {
  /** This is {@code EX_UNAVAILABLE} in sysexits.h. */
  private static final int UNAVAILABLE = 69;

  /**
   * JavaFX warns about a plain class path. This field keeps the logger, and so its level, alive.
   */
  private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

  private static final Duration FIRST_WINDOW_TIMEOUT = Duration.ofSeconds(20);
  private static final Executor FX = Platform::runLater;
  private static final Executor AFTER_FIRST_FRAME =
      CompletableFuture.delayedExecutor(
          DesktopApp.FIRST_FRAME_TIME.toMillis(), TimeUnit.MILLISECONDS, FX);

  private WindowLauncher() {}

  static int run(LaunchReason reason, Map<String, String> environment, PrintWriter err) {
    JAVAFX_LOG.setLevel(Level.SEVERE);
    AppFolders folders = AppFolders.of(environment);
    Optional<SingleInstanceLock> lock;
    try {
      lock = SingleInstanceLock.acquireOrActivate(folders, FIRST_WINDOW_TIMEOUT);
    } catch (IOException e) {
      return fail(e, Wakeline.startToolkit(), err);
    }
    return lock.map(held -> runWithLock(held, reason, environment, err)).orElse(0);
  }

  /** JavaFX and its fonts load on two threads while the log and the database open on this one. */
  private static int runWithLock(
      SingleInstanceLock lock,
      LaunchReason reason,
      Map<String, String> environment,
      PrintWriter err) {
    CompletableFuture<Stage> toolkit = Wakeline.startToolkit();
    AppFolders folders = AppFolders.of(environment);
    var fonts =
        CompletableFuture.runAsync(
            () -> loadFonts(folders), task -> BlockingExecutor.start("fonts", task));
    JvmNetworking.configure();
    startLogging(folders);
    PreferencesFile.Loaded loaded = new PreferencesFile(folders).load();
    var themed =
        CompletableFuture.allOf(
            fonts,
            toolkit.thenRunAsync(() -> Appearance.prepare(loaded.preferences().theme()), FX));
    try (lock;
        var app = new DesktopApp(environment, loaded, reason == LaunchReason.DEMO)) {
      UncaughtErrors.warnOnError(app::warn);
      // Logging out or a SIGTERM ends the JVM without closing the window, and drafts may be
      // unsaved.
      Runtime.getRuntime().addShutdownHook(new Thread(app::close, "wakeline-shutdown"));
      if (!started(toolkit, err)) {
        return UNAVAILABLE;
      }
      var quit = new CompletableFuture<Boolean>();
      Supplier<AppWindow> build = () -> app.window(toolkit.join(), () -> quit.complete(true));
      AppWindow window = themed.thenApplyAsync(_ -> build.get(), FX).join();
      Cancellable activation = lock.onLaterLaunch(() -> FX.execute(window::reveal));
      CompletableFuture.runAsync(() -> window.show(reason == LaunchReason.AT_LOGIN), FX)
          .thenRunAsync(() -> app.startDeferredWork(window), AFTER_FIRST_FRAME)
          .join();
      quit.join();
      // From here on, a new launch must wait for the lock, because the window is gone.
      activation.cancel();
      return 0;
    } catch (IOException e) {
      return fail(e, toolkit, err);
    } catch (RuntimeException | LinkageError e) {
      // With no window to close, the app would otherwise run on unseen.
      LoggerFactory.getLogger(WindowLauncher.class).error("The window failed", e);
      return fail(
          new UserFacingException("The window failed. The log is in " + folders.logs() + "."),
          toolkit,
          err);
    }
  }

  private static void loadFonts(AppFolders folders) {
    if (OperatingSystem.current() == OperatingSystem.LINUX) {
      EmojiFont.install(folders.data().resolve("fonts"));
      FontPreloader.load();
    }
  }

  private static void startLogging(AppFolders folders) {
    Logging.toStandardError();
    Logging.alsoToFileIn(folders.logs());
    Thread.setDefaultUncaughtExceptionHandler(UncaughtErrors::log);
  }

  private static boolean started(CompletableFuture<Stage> toolkit, PrintWriter err) {
    try {
      toolkit.join();
      return true;
    } catch (CompletionException e) {
      err.println(describeMissingRequirement(e));
      return false;
    }
  }

  private static int fail(IOException failure, CompletableFuture<Stage> toolkit, PrintWriter err) {
    String message = Errors.message(failure);
    err.println(message);
    if (started(toolkit, err)) {
      CompletableFuture.runAsync(() -> showFailure(message), FX).join();
    }
    return 1;
  }

  static String describeMissingRequirement(Throwable failure) {
    var causes = new StringBuilder();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      causes.append(cause.getMessage()).append(' ');
    }
    String messages = causes.toString().strip();
    if (messages.contains("DISPLAY")) {
      return "Wakeline's window needs a display, and none can be opened. Start it from a desktop"
          + " session, or install xvfb and use xvfb-run. The commands need no display: see --help.";
    }
    if (messages.contains("GTK") || messages.contains("glass")) {
      return "Wakeline's window needs GTK 3. On Debian or Ubuntu: apt install libgtk-3-0 libxtst6."
          + " On Fedora: dnf install gtk3 libXtst.";
    }
    return "JavaFX could not start: " + messages;
  }

  /** Someone who double-clicked the app sees no standard error. */
  private static void showFailure(String message) {
    var alert = new Alert(Alert.AlertType.ERROR, message);
    alert.setTitle("Wakeline");
    alert.setHeaderText("Wakeline cannot start");
    alert.showAndWait();
  }
}
