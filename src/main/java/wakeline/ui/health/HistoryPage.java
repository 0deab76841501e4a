package wakeline.ui.health;

import static wakeline.ui.health.Pieces.across;
import static wakeline.ui.kit.Widgets.shownWhen;
import static wakeline.ui.kit.Widgets.spacer;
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
import wakeline.ui.health.HistoryViewModel.Span;
import wakeline.ui.kit.Widgets;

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
            across(text("Show the last", Styles.TEXT_MUTED), spans(model), spacer()),
            new HistoryChart(model.chart()),
            shownWhen(
                marks.map(List::isEmpty),
                text("Nothing is recorded in this time.", Styles.TEXT_MUTED)),
            Keyed.children(Pieces.list(), shown, mark -> mark.event().key(), HistoryPage::event),
            shownWhen(
                shown.map(it -> it.size() < marks.getValue().size()),
                Widgets.button("Show older events", () -> listed.set(listed.get() + BATCH))));
  }

  private static Node spans(HistoryViewModel model) {
    var group = new ToggleGroup();
    var pills = new HBox();
    for (Span span : Span.values()) {
      String shape =
          switch (span) {
            case HOUR -> Styles.LEFT_PILL;
            case DAY, WEEK, MONTH -> Styles.CENTER_PILL;
            case YEAR -> Styles.RIGHT_PILL;
          };
      var pill = styled(new ToggleButton(span.title), Styles.SMALL, shape);
      pill.setToggleGroup(group);
      pill.setSelected(span == model.span().get());
      pill.setOnAction(_ -> pill.setSelected(true));
      pill.selectedProperty()
          .subscribe(
              selected -> {
                if (selected) {
                  model.span().set(span);
                }
              });
      pills.getChildren().add(pill);
    }
    return pills;
  }

  private static Node event(ObservableValue<Mark> mark) {
    return Pieces.row(
        across(
            Pieces.badge(mark.map(it -> Badge.of(it.event().kind())), Styles.TEXT_BOLD),
            spacer(),
            Pieces.aside(mark.map(Mark::when))),
        Pieces.line(mark.map(it -> it.event().text())),
        Pieces.details("Stacks", mark.map(it -> it.event().details())));
  }
}
