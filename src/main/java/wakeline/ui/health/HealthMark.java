package wakeline.ui.health;

import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.Alarm;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Widgets;

/** The rail's icon for the pane while an alarm is up. */
public final class HealthMark extends StackPane {

  private HealthMark(Alarm alarm) {
    super(Icons.of(Feather.ACTIVITY), new Label("!"));
    Widgets.addStylesheet(this, HealthMark.class, "health.css");
    Badge.of(alarm.verdict()).tone().applyTo(styled(this, "health-mark"));
  }

  /** Marks the tab for as long as there is an alarm, and has it tell of the first. */
  public static void putOn(Labeled tab, ObservableValue<List<Alarm>> alarms) {
    Node usual = tab.getGraphic();
    alarms.subscribe(
        up -> {
          tab.setGraphic(up.isEmpty() ? usual : new HealthMark(up.getFirst()));
          tab.setTooltip(up.isEmpty() ? null : new Tooltip(up.getFirst().title()));
          tab.setAccessibleHelp(up.isEmpty() ? null : up.getFirst().title());
        });
  }
}
