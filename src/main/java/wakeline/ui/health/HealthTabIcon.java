package wakeline.ui.health;

import static wakeline.ui.kit.Widgets.addStylesheet;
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

/** The icon of the Health tab while an alarm is active. */
public final class HealthTabIcon extends StackPane {

  private HealthTabIcon(Alarm alarm) {
    super(Icons.of(Feather.ACTIVITY), new Label("!"));
    addStylesheet(this, HealthTabIcon.class, "health.css");
    HealthBadges.of(alarm.level()).tone().applyTo(styled(this, "health-mark"));
  }

  /** Marks the tab while there is an alarm, and names the first alarm in its tooltip. */
  public static void install(Labeled tab, ObservableValue<List<Alarm>> alarms) {
    Node usual = tab.getGraphic();
    alarms.subscribe(
        active -> {
          tab.setGraphic(active.isEmpty() ? usual : new HealthTabIcon(active.getFirst()));
          tab.setTooltip(active.isEmpty() ? null : new Tooltip(active.getFirst().title()));
          tab.setAccessibleHelp(active.isEmpty() ? null : active.getFirst().title());
        });
  }
}
