package wakeline.ui.health;

import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Rows.across;
import static wakeline.ui.kit.Rows.aside;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Line;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import wakeline.health.RoundTripHistory.Kind;
import wakeline.ui.health.RoundTripChart.Point;

/** Plots the connection's round-trip time, with a vertical line at each wake and reconnect. */
final class RoundTripView extends VBox {
  RoundTripView(ObservableValue<RoundTripChart> chart) {
    var plot = new Plot(chart);
    plot.setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    plot.accessibleTextProperty().bind(chart.map(it -> "Round-trip time: " + it.summary()));
    var scale = new BorderPane();
    scale.setTop(scaleLabel(chart.map(it -> it.topMillis() + " ms")));
    scale.setBottom(scaleLabel(new SimpleStringProperty("0")));

    var grid = styled(new GridPane(), "plot-grid");
    grid.addRow(0, scale, plot);
    grid.add(new TimeAxis(chart.map(RoundTripChart::ticks)), 1, 1);
    GridPane.setHgrow(plot, Priority.ALWAYS);

    styled(this, "panel", "trend");
    getChildren()
        .addAll(
            across(
                text("Round-trip time", Styles.TEXT_BOLD),
                spacer(),
                aside(chart.map(RoundTripChart::summary))),
            grid,
            styled(
                new FlowPane(
                    key(
                        new SimpleStringProperty("Time for the gateway to answer"),
                        new Line(0, 0, 14, 0),
                        "measured"),
                    key(
                        chart.map(it -> "Wakes from sleep: " + it.count(Kind.WAKE)),
                        new Line(0, 0, 0, 12),
                        "wakes"),
                    key(
                        chart.map(it -> "Reconnects: " + it.count(Kind.RECONNECT)),
                        new Line(0, 0, 0, 12),
                        "reconnects")),
                "legend"));
  }

  private static Node scaleLabel(ObservableValue<String> text) {
    Label label = aside(text);
    BorderPane.setAlignment(label, Pos.CENTER_RIGHT);
    return label;
  }

  private static Node key(ObservableValue<String> name, Line sample, String styleClass) {
    Label key = aside(name);
    key.setGraphic(styled(sample, styleClass));
    return key;
  }

  private static final class Plot extends Pane {
    private static final double MARGIN = 4;

    private final ObservableValue<RoundTripChart> chart;
    private final Path measured = styled(new Path(), "measured");
    private final Path wakes = styled(new Path(), "wakes");
    private final Path reconnects = styled(new Path(), "reconnects");

    Plot(ObservableValue<RoundTripChart> chart) {
      this.chart = chart;
      styled(this, "plot");
      getChildren().addAll(reconnects, wakes, measured);
      getChildren().forEach(path -> path.setManaged(false));
      chart.subscribe(_ -> draw());
      layoutBoundsProperty().subscribe(_ -> draw());
    }

    private void draw() {
      var elements = new ArrayList<PathElement>();
      for (List<Point> line : chart.getValue().lines()) {
        // The first point is drawn to as well, so that a lone one shows as a dot.
        elements.add(new MoveTo(x(line.getFirst().x()) - 1, y(line.getFirst().y())));
        line.forEach(point -> elements.add(new LineTo(x(point.x()), y(point.y()))));
      }
      measured.getElements().setAll(elements);
      wakes.getElements().setAll(marks(Kind.WAKE));
      reconnects.getElements().setAll(marks(Kind.RECONNECT));
    }

    /** A reconnect often follows a wake at once, so its shorter line leaves the wake's in view. */
    private List<PathElement> marks(Kind kind) {
      double top = kind == Kind.WAKE ? 1 : 0.7;
      return chart.getValue().marks().stream()
          .filter(mark -> mark.kind() == kind)
          .map(mark -> snapPositionX(x(mark.x())))
          .flatMap(x -> Stream.<PathElement>of(new MoveTo(x, y(0)), new LineTo(x, y(top))))
          .toList();
    }

    private double x(double fraction) {
      return MARGIN + fraction * (getWidth() - 2 * MARGIN);
    }

    private double y(double fraction) {
      return MARGIN + (1 - fraction) * (getHeight() - 2 * MARGIN);
    }
  }
}
