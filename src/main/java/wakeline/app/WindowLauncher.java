package wakeline.app;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.scene.control.Alert;
import javafx.stage.Stage;
import org.slf4j.LoggerFactory;
import wakeline.desktop.AppFolders;
import wakeline.desktop.WindowLock;

/** Starts JavaFX and runs the app until its window closes, or says what the machine lacks. */
final class WindowLauncher {
  /** {@code EX_UNAVAILABLE} in sysexits.h. */
  private static final int UNAVAILABLE = 69;

  /** Held, or its level would be collected with it. JavaFX warns of any plain class path. */
  private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

  private WindowLauncher() {}

  static int run(boolean demo, Map<String, String> environment, PrintWriter err) {
    Logging.toStandardError();
    JAVAFX_LOG.setLevel(Level.SEVERE);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, e) ->
            LoggerFactory.getLogger(WindowLauncher.class).error("{} failed", thread.getName(), e));
    try {
      Platform.startup(() -> Platform.setImplicitExit(false));
    } catch (RuntimeException | LinkageError e) {
      err.println(whatIsMissing(e));
      return UNAVAILABLE;
    }
    AppFolders folders = AppFolders.of(environment);
    try (var _ = WindowLock.take(folders);
        var app = DesktopApp.open(environment, Platform::runLater)) {
      Logging.alsoToFileIn(folders.logs());
      // Logging out or a SIGTERM ends the JVM without closing the window, and drafts may be
      // unsaved.
      Runtime.getRuntime().addShutdownHook(new Thread(app::close, "wakeline-shutdown"));
      untilHidden(
          closed -> {
            var stage = new Stage();
            stage.setOnHidden(_ -> closed.run());
            app.show(stage, demo);
            app.listenToDesktop();
          });
      return 0;
    } catch (IOException e) {
      err.println(e.getMessage());
      untilHidden(closed -> tellOfFailure(String.valueOf(e.getMessage()), closed));
      return 1;
    }
  }

  static String whatIsMissing(Throwable failure) {
    var causes = new StringBuilder();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      causes.append(cause.getMessage()).append(' ');
    }
    String said = causes.toString().strip();
    if (said.contains("DISPLAY")) {
      return "Wakeline's window needs a display, and none can be opened. Start it from a desktop"
          + " session, or install xvfb and use xvfb-run. The commands need no display: see --help.";
    }
    if (said.contains("GTK") || said.contains("glass")) {
      return "Wakeline's window needs GTK 3. On Debian or Ubuntu: apt install libgtk-3-0 libxtst6."
          + " On Fedora: dnf install gtk3 libXtst.";
    }
    return "JavaFX could not start: " + said;
  }

  /** Someone who double-clicked the app sees no standard error. */
  private static void tellOfFailure(String sentence, Runnable closed) {
    var alert = new Alert(Alert.AlertType.ERROR, sentence);
    alert.setTitle("Wakeline");
    alert.setHeaderText("Wakeline cannot start");
    alert.setOnHidden(_ -> closed.run());
    alert.show();
  }

  private static void untilHidden(Consumer<Runnable> show) {
    var hidden = new CompletableFuture<Boolean>();
    Platform.runLater(
        () -> {
          try {
            show.accept(() -> hidden.complete(true));
          } catch (RuntimeException | Error e) {
            // With no window to close, the app would otherwise run on unseen.
            hidden.completeExceptionally(e);
          }
        });
    hidden.join();
  }
}
