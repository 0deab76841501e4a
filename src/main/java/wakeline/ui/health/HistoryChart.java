package wakeline.ui.health;

import static wakeline.ui.kit.Rows.badge;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import wakeline.health.HealthEvent;
import wakeline.ui.health.HistoryViewModel.Chart;
import wakeline.ui.health.HistoryViewModel.Mark;
import wakeline.ui.kit.ChildLists;

/**
 * Draws a lane for each kind of event. Nothing is drawn between events, because a gateway that left
 * no record is not known to have been healthy.
 */
final class HistoryChart extends GridPane {

  HistoryChart(ObservableValue<Chart> chart) {
    styled(this, "panel", "history-chart");
    setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    accessibleTextProperty().bind(chart.map(it -> "Timeline. " + it.description()));
    for (HealthEvent.Kind kind : HealthEvent.Kind.values()) {
      var lane = new Lane(kind, chart);
      setHgrow(lane, Priority.ALWAYS);
      addRow(
          getRowCount(), badge(new SimpleObjectProperty<>(HealthBadges.of(kind)), "aside"), lane);
    }
    add(new TimeAxis(chart.map(Chart::ticks)), 1, getRowCount());
  }

  private static final class Lane extends Pane {
    private final ObservableValue<List<Mark>> marks;

    Lane(HealthEvent.Kind kind, ObservableValue<Chart> chart) {
      styled(this, "lane", "toned");
      HealthBadges.of(kind).tone().applyTo(this);
      marks = chart.map(it -> it.marksOf(kind));
      ChildLists.bindByKey(this, marks, mark -> mark.event().key(), Lane::mark);
      marks.subscribe(_ -> requestLayout());
    }

    private static Node mark(ObservableValue<Mark> mark) {
      var region = styled(new Region(), "event-mark");
      region.setManaged(false);
      var tip = new Tooltip();
      tip.setOnShowing(
          _ -> tip.setText(mark.getValue().when() + "\n" + mark.getValue().event().text()));
      Tooltip.install(region, tip);
      return region;
    }

    /** An instant is a dot, and a period is a bar that is at least as wide. */
    @Override
    protected void layoutChildren() {
      double size = snapSizeY(getHeight() / 2);
      double room = getWidth() - size;
      for (int i = 0; i < getChildren().size(); i++) {
        Mark mark = marks.getValue().get(i);
        double width = size + (mark.to() - mark.from()) * room;
        getChildren().get(i).resizeRelocate(mark.from() * room, size / 2, width, size);
      }
    }
  }
}
