package wakeline.ui.health;

import static wakeline.ui.kit.Widgets.optionalText;

import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import wakeline.ui.kit.TimeText;

/** Labels even steps of time below a chart that ends at the present. */
final class TimeAxis extends Pane {
  private static final int STEPS = 4;

  private final List<Label> labels = new ArrayList<>();

  /** Takes what {@link #ticks} returns. */
  TimeAxis(ObservableValue<List<String>> ticks) {
    for (int i = 0; i <= STEPS; i++) {
      int index = i;
      labels.add(optionalText(ticks.map(it -> it.get(index)), Styles.TEXT_MUTED, "aside"));
    }
    getChildren().addAll(labels);
    setPrefWidth(0);
  }

  static List<String> ticks(Duration length, String pattern, Instant now) {
    return IntStream.rangeClosed(0, STEPS)
        .mapToObj(i -> length.multipliedBy(STEPS - i).dividedBy(STEPS))
        .map(ago -> ago.isZero() ? "now" : TimeText.format(pattern, now.minus(ago)))
        .toList();
  }

  /** The outer labels keep inside the ends, and the others are centred on their times. */
  @Override
  protected void layoutChildren() {
    for (int i = 0; i < labels.size(); i++) {
      Label label = labels.get(i);
      label.autosize();
      double x = getWidth() * i / STEPS - label.getWidth() / 2;
      label.relocate(snapPositionX(Math.max(0, Math.min(x, getWidth() - label.getWidth()))), 0);
    }
  }
}
