package wakeline.ui.chat.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.testfx.framework.junit5.ApplicationTest;
import wakeline.ui.chat.line.Span;

@Timeout(60)
class FormulaViewTest extends ApplicationTest {
  private final BlockingQueue<Runnable> typeset = new LinkedBlockingQueue<>();
  private final BitmapLoader bitmaps = new BitmapLoader(typeset::add);

  @Test
  void aFormulaKeepsItsHeightBesideATallerOne() throws InterruptedException {
    FormulaView small = view("x_i");
    var line = new TextFlow(new Text("Both "), small, view("\\int_0^1 \\frac{a^2}{b}"));
    interact(() -> new Scene(line, 600, 200).snapshot(null));

    interact(typeset.take());
    interact(typeset.take());
    interact(line::layout);

    assertThat(small.getHeight()).isGreaterThanOrEqualTo(small.prefHeight(-1));
  }

  @ParameterizedTest
  @ValueSource(doubles = {14, 16.5, 33})
  void aLetterStandsOnTheBaseline(double size) throws IOException {
    Bitmap letter = FormulaTypesetter.typeset(new Span.Formula("\\mathrm{H}", false), size);

    assertThat(letter.baseline()).isCloseTo(bottomOfInk(letter.image()), within(0.75));
  }

  @Test
  void theColumnsOfCasesStandApart() throws IOException {
    int apart =
        FormulaTypesetter.typeset(new Span.Formula("\\begin{cases}1&x\\end{cases}", true), 20)
            .width();
    int together =
        FormulaTypesetter.typeset(new Span.Formula("\\begin{cases}1x\\end{cases}", true), 20)
            .width();

    assertThat(apart - together).isGreaterThanOrEqualTo(15);
  }

  private FormulaView view(String latex) {
    return new FormulaView(new Span.Formula(latex, true), bitmaps, new SimpleDoubleProperty(600));
  }

  private static double bottomOfInk(Image image) {
    int lastRow =
        IntStream.range(0, (int) image.getHeight())
            .filter(
                y ->
                    IntStream.range(0, (int) image.getWidth())
                        .anyMatch(x -> image.getPixelReader().getColor(x, y).getOpacity() > 0.2))
            .max()
            .orElseThrow();
    return lastRow + 1.0;
  }
}
