package wakeline.ui.health;

import static wakeline.ui.health.HealthWidgets.across;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.ui.health.HistoryViewModel.Chart;
import wakeline.ui.health.HistoryViewModel.Mark;
import wakeline.ui.health.HistoryViewModel.Range;
import wakeline.ui.kit.ChildLists;

/** The history as a timeline, and below it the same events in words. */
final class HistoryPage extends VBox {
  private static final int BATCH = 30;

  private final IntegerProperty listed = new SimpleIntegerProperty(BATCH);
  private final ObservableValue<List<Mark>> shown;

  HistoryPage(HistoryViewModel model) {
    ObservableValue<List<Mark>> marks = model.chart().map(Chart::marks);
    shown =
        Bindings.createObjectBinding(
            () -> marks.getValue().stream().limit(listed.get()).toList(), marks, listed);
    getChildren()
        .addAll(
            across(text("Show the last", Styles.TEXT_MUTED), ranges(model), spacer()),
            new HistoryChart(model.chart()),
            shownWhen(
                marks.map(List::isEmpty),
                text("Nothing is recorded in this time.", Styles.TEXT_MUTED)),
            ChildLists.bindByKey(
                HealthWidgets.list(), shown, mark -> mark.event().key(), HistoryPage::event),
            shownWhen(
                shown.map(it -> it.size() < marks.getValue().size()),
                button("Show older events", () -> listed.set(listed.get() + BATCH))));
  }

  private static Node ranges(HistoryViewModel model) {
    var group = new ToggleGroup();
    var pills = new HBox();
    for (Range range : Range.values()) {
      String shape =
          switch (range) {
            case HOUR -> Styles.LEFT_PILL;
            case DAY, WEEK, MONTH -> Styles.CENTER_PILL;
            case YEAR -> Styles.RIGHT_PILL;
          };
      var pill = styled(new ToggleButton(range.title), Styles.SMALL, shape);
      pill.setToggleGroup(group);
      pill.setSelected(range == model.range().get());
      pill.setOnAction(_ -> pill.setSelected(true));
      pill.selectedProperty()
          .subscribe(
              selected -> {
                if (selected) {
                  model.range().set(range);
                }
              });
      pills.getChildren().add(pill);
    }
    return pills;
  }

  private static Node event(ObservableValue<Mark> mark) {
    return HealthWidgets.row(
        across(
            HealthWidgets.badge(mark.map(it -> Badge.of(it.event().kind())), Styles.TEXT_BOLD),
            spacer(),
            HealthWidgets.aside(mark.map(Mark::when))),
        HealthWidgets.line(mark.map(it -> it.event().text())),
        HealthWidgets.details("Stacks", mark.map(it -> it.event().details())));
  }
}
