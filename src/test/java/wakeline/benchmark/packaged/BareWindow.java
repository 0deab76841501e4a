package wakeline.benchmark.packaged;

import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.stage.Stage;
import javafx.util.Duration;

/** The least that a JavaFX app can be: one label in a window as large as Wakeline's. */
public final class BareWindow {
  private BareWindow() {}

  public static void main(String[] args) {
    Platform.startup(BareWindow::show);
  }

  private static void show() {
    var label = new Label("A bare JavaFX window");
    label.setStyle("-fx-alignment: center");
    var stage = new Stage();
    stage.setTitle("Bare");
    stage.setScene(new Scene(label, 1100, 720));
    stage.show();
  }

  /** Its training run, for the class cache. */
  public static final class Briefly {
    private Briefly() {}

    public static void main(String[] args) {
      Platform.startup(
          () -> {
            show();
            var pause = new PauseTransition(Duration.seconds(2));
            pause.setOnFinished(_ -> Platform.exit());
            pause.play();
          });
    }
  }
}
