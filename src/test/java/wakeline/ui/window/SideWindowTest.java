package wakeline.ui.window;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.testfx.framework.junit5.ApplicationTest;
import wakeline.desktop.preferences.Preferences;

class SideWindowTest extends ApplicationTest {

  private Appearance appearance;
  private SideWindow window;

  @Override
  public void start(Stage stage) {

    appearance = new Appearance(new SimpleObjectProperty<>(Preferences.DEFAULT));
    window = new SideWindow(stage, appearance);
    stage.setScene(new Scene(new VBox(), 400, 300));
    stage.show();
  }

  @Override
  public void stop() {
    window.close();
    appearance.close();
  }

  @Test
  void contentThatWrapsIsShownWhole() {
    interact(
        () -> {
          var about = new AboutView(() -> {});
          window.show("About", about);

          double needed = about.prefHeight(about.getScene().getWidth());
          assertThat(about.getScene().getHeight()).isGreaterThanOrEqualTo(needed);
        });
  }

  @Test
  void theLicencesAreWideEnoughForTheLinesOfTheirList() {
    interact(
        () -> {
          var licences = new LicencesView();
          window.show("Licences", licences);

          var area = (TextArea) licences.lookup(".text-area");
          var line = new Text("x".repeat(100));
          line.setFont(area.getFont());
          assertThat(area.prefWidth(-1)).isGreaterThan(line.getLayoutBounds().getWidth());
        });
  }
}
