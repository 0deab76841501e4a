package wakeline.ui.health;

import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Rows.across;
import static wakeline.ui.kit.Rows.aside;
import static wakeline.ui.kit.Rows.badge;
import static wakeline.ui.kit.Rows.details;
import static wakeline.ui.kit.Rows.row;
import static wakeline.ui.kit.Rows.rowList;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import wakeline.ui.health.HistoryViewModel.Chart;
import wakeline.ui.health.HistoryViewModel.Mark;
import wakeline.ui.health.HistoryViewModel.Range;
import wakeline.ui.kit.SegmentedButtons;

/** Shows the history as a chart, and below it the same events as a list. */
final class HealthHistoryPage extends VBox {
  private static final int BATCH = 30;

  private final IntegerProperty listed = new SimpleIntegerProperty(BATCH);
  private final ObservableValue<List<Mark>> shown;

  HealthHistoryPage(HistoryViewModel model) {
    ObservableValue<List<Mark>> marks = model.chart().map(Chart::marks);
    shown =
        Bindings.createObjectBinding(
            () -> marks.getValue().stream().limit(listed.get()).toList(), marks, listed);
    var ranges = new SegmentedButtons<>(model.range(), List.of(Range.values()), it -> it.title);
    getChildren()
        .addAll(
            across(text("Show the last", Styles.TEXT_MUTED), ranges, spacer()),
            new HistoryChart(model.chart()),
            shownWhen(
                marks.map(List::isEmpty),
                text("Nothing is recorded in this time.", Styles.TEXT_MUTED)),
            rowList(shown, mark -> mark.event().key(), HealthHistoryPage::event),
            shownWhen(
                shown.map(it -> it.size() < marks.getValue().size()),
                button("Show older events", () -> listed.set(listed.get() + BATCH))));
  }

  private static Node event(ObservableValue<Mark> mark) {
    return row(
        across(
            badge(mark.map(it -> HealthBadges.of(it.event().kind())), Styles.TEXT_BOLD),
            spacer(),
            aside(mark.map(Mark::when))),
        optionalText(mark.map(it -> it.event().text())),
        details("Stack traces", mark.map(it -> it.event().details())));
  }
}
