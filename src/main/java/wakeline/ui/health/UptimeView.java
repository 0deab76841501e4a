package wakeline.ui.health;

import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Rows.across;
import static wakeline.ui.kit.Rows.aside;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import wakeline.ui.health.HistoryViewModel.Range;
import wakeline.ui.health.UptimeChart.Slot;
import wakeline.ui.health.UptimeChart.State;
import wakeline.ui.health.UptimeChart.Strip;
import wakeline.ui.kit.ChildLists;
import wakeline.ui.kit.SegmentedButtons;
import wakeline.ui.kit.Tone;

/** Draws a strip of up, down and unknown for the connection and for the gateway service. */
final class UptimeView extends VBox {
  UptimeView(ObservableValue<UptimeChart> chart, ObjectProperty<Range> range) {
    var ranges =
        new SegmentedButtons<>(
            range, List.of(Range.DAY, Range.WEEK), it -> it == Range.DAY ? "24 hours" : "7 days");
    VBox strips =
        ChildLists.bindByKey(
            styled(new VBox(), "strips"),
            chart.map(UptimeChart::strips),
            Strip::component,
            UptimeView::strip);
    styled(this, "panel", "trend");
    getChildren()
        .addAll(
            across(text("Uptime", Styles.TEXT_BOLD), spacer(), ranges),
            strips,
            new TimeAxis(chart.map(UptimeChart::ticks)),
            styled(
                new FlowPane(
                    key(State.UP, "Up"),
                    key(State.DOWN, "Down, for any part of the time"),
                    key(State.UNKNOWN, "Unknown: Wakeline was closed, asleep or could not tell")),
                "legend"));
  }

  private static Node strip(ObservableValue<Strip> strip) {
    String name = strip.getValue().component().title();
    var cells = new Cells(strip.map(Strip::slots));
    cells.setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    cells.accessibleTextProperty().bind(strip.map(it -> name + ": " + it.summary()));
    return styled(
        new VBox(across(text(name), spacer(), aside(strip.map(Strip::summary))), cells), "words");
  }

  private static Node key(State state, String name) {
    Label key = label(name, Styles.TEXT_MUTED, "aside");
    var cell = styled(new Region(), "slot");
    show(state, cell);
    key.setGraphic(styled(new StackPane(cell), "slot-key"));
    return key;
  }

  /** Each state has a height of its own as well as a colour. */
  private static void show(State state, Node cell) {
    Tone tone =
        switch (state) {
          case UP -> Tone.GOOD;
          case DOWN -> Tone.BAD;
          case UNKNOWN -> Tone.INFO;
        };
    tone.applyTo(cell);
  }

  private static final class Cells extends Pane {
    private final ObservableValue<List<Slot>> slots;

    Cells(ObservableValue<List<Slot>> slots) {
      this.slots = slots;
      styled(this, "slots");
      for (int i = 0; i < UptimeChart.SLOTS; i++) {
        var cell = styled(new Region(), "slot");
        cell.setManaged(false);
        getChildren().add(cell);
      }
      slots.subscribe(this::showAll);

      var tip = new Tooltip();
      Tooltip.install(this, tip);
      setOnMouseMoved(mouse -> tip.setText(slotAt(mouse.getX()).description()));
    }

    private void showAll(List<Slot> all) {
      for (int i = 0; i < all.size(); i++) {
        show(all.get(i).state(), getChildren().get(i));
      }
    }

    private Slot slotAt(double x) {
      int index = (int) (x / getWidth() * UptimeChart.SLOTS);
      return slots.getValue().get(Math.clamp(index, 0, UptimeChart.SLOTS - 1));
    }

    @Override
    protected void layoutChildren() {
      double width = (getWidth() + 1) / UptimeChart.SLOTS;
      for (int i = 0; i < UptimeChart.SLOTS; i++) {
        double left = snapPositionX(i * width);
        getChildren()
            .get(i)
            .resizeRelocate(left, 0, snapPositionX((i + 1) * width) - left - 1, getHeight());
      }
    }
  }
}
