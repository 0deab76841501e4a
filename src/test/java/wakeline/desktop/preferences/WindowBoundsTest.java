package wakeline.desktop.preferences;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WindowBoundsTest {
  private static final WindowBounds LAPTOP = new WindowBounds(0, 30, 1440, 870);
  private static final WindowBounds LEFT = new WindowBounds(-2560, -300, 2560, 1440);

  @Test
  void aWindowStaysWhereItWasWhileItsScreenIsThere() {
    var window = new WindowBounds(-2000, -100, 1800, 1200);
    assertThat(window.fittedTo(List.of(LAPTOP, LEFT))).isEqualTo(window);
  }

  @Test
  void aWindowOfAnUnpluggedScreenComesToTheMiddleOfTheFirst() {
    assertThat(new WindowBounds(-2000, -100, 1800, 1200).fittedTo(List.of(LAPTOP)))
        .isEqualTo(new WindowBounds(72, 73, 1296, 783));
  }

  @Test
  void aWindowOverAnEdgeMovesOntoTheScreenThatShowsMostOfIt() {
    assertThat(new WindowBounds(-100, 0, 900, 600).fittedTo(List.of(LEFT, LAPTOP)))
        .isEqualTo(new WindowBounds(0, 30, 900, 600));
  }

  @Test
  void anyWindowEndsWhollyOnOneScreenAndThenStays() {
    var random = new Random(7);
    for (int i = 0; i < 2000; i++) {
      List<WindowBounds> screens = List.of(any(random), any(random));
      WindowBounds fitted = any(random).fittedTo(screens);
      assertThat(screens)
          .anyMatch(
              it ->
                  it.x() <= fitted.x()
                      && it.y() <= fitted.y()
                      && it.x() + it.width() >= fitted.x() + fitted.width()
                      && it.y() + it.height() >= fitted.y() + fitted.height());
      assertThat(fitted.fittedTo(screens)).isEqualTo(fitted);
    }
  }

  private static WindowBounds any(Random random) {
    return new WindowBounds(
        random.nextInt(-4000, 4000),
        random.nextInt(-4000, 4000),
        random.nextInt(100, 4000),
        random.nextInt(100, 4000));
  }
}
