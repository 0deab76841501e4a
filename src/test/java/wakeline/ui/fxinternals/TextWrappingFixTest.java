package wakeline.ui.fxinternals;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.testfx.framework.junit5.ApplicationTest;

/** This fails if an upgrade of JavaFX takes away what {@link TextWrappingFix} reaches for. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "The correction is for Pango")
class TextWrappingFixTest extends ApplicationTest {
  @Test
  void wrappedRightToLeftTextHasEachWordOnce() {
    interact(
        () -> {
          TextWrappingFix.install();
          double wordWidth = new Text("שלום").getLayoutBounds().getWidth();
          var text = new Text("שלום ".repeat(6).strip());
          text.setWrappingWidth(1.5 * wordWidth);

          assertThat(text.getLayoutInfo().getTextLines(false))
              .hasSize(6)
              .allSatisfy(line -> assertThat(line.bounds().getWidth()).isLessThan(1.5 * wordWidth));
        });
  }
}
