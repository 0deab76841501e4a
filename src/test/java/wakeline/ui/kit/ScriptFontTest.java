package wakeline.ui.kit;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.Scene;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.testfx.framework.junit5.ApplicationTest;

@EnabledOnOs(OS.LINUX)
class ScriptFontTest extends ApplicationTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          שלום, עולם      | DejaVu Sans
          مرحبًا! كيف حالك؟ | DejaVu Sans
          see: چطوری      | DejaVu Sans
          آپ کیسے ہیں     | DejaVu Serif
          hello, 🎉       | DejaVu Serif
          """)
  void onlyTextThatTheOtherFontHasWholeTakesIt(String text, String family) {
    interact(
        () -> {
          TextField field = ScriptFont.fitting(new TextField("שלום"));
          var root = new StackPane(field);
          root.setStyle("-fx-font-family: 'DejaVu Serif'");
          Theme.install(new Scene(root));
          root.applyCss();
          double size = field.getFont().getSize();

          field.setText(text);
          root.applyCss();

          assertThat(field.getFont().getFamily()).isEqualTo(family);
          assertThat(field.getFont().getSize()).isEqualTo(size).isEqualTo(14);
        });
  }
}
