package wakeline.app;

import java.util.concurrent.CompletableFuture;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.stage.Stage;
import wakeline.ui.fxinternals.IdlePulseFix;

/**
 * Starts JavaFX on a thread of its own. X11 takes this class's name for the window's class, which
 * the installer's desktop entry repeats.
 */
public final class Wakeline extends Application {
  /** JavaFX makes the instance itself, so there is no other way to hand its stage over. */
  private static final CompletableFuture<Stage> STARTED = new CompletableFuture<>();

  /** Returns the main stage, or the failure that keeps JavaFX from starting. */
  static CompletableFuture<Stage> startToolkit() {
    Platform.setImplicitExit(false);
    Thread.ofPlatform()
        .name("wakeline-javafx")
        .start(
            () -> {
              try {
                launch(Wakeline.class);
              } catch (RuntimeException | LinkageError e) {
                STARTED.completeExceptionally(e);
              }
            });
    return STARTED;
  }

  @Override
  public void start(Stage stage) {
    IdlePulseFix.install();
    STARTED.complete(stage);
  }
}
