package wakeline.ui.watchdog;

import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import javafx.css.PseudoClass;
import javafx.geometry.VPos;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import wakeline.loop.Durations;
import wakeline.watchdog.ProbeTimeline;
import wakeline.watchdog.ProbeTimeline.Step;

/**
 * Draws a watchdog's probes in two lanes, for a fault that begins just before and just after one.
 */
final class TimelineChart extends GridPane {
  /** More probes than this would blur together, so they are drawn as one bar. */
  private static final int MAX_PROBES = 40;

  private static final PseudoClass NARROW = PseudoClass.getPseudoClass("narrow");

  private final ProbeTimeline timeline;
  private final List<Step> lastFirst;

  private TimelineChart(ProbeTimeline timeline) {
    this.timeline = timeline;
    lastFirst =
        timeline.steps().stream()
            .sorted(Comparator.comparingInt(Step::strikes).reversed())
            .toList();
    getStyleClass().add("timeline-chart");
  }

  static TimelineChart full(ProbeTimeline timeline) {
    var chart = new TimelineChart(timeline);
    chart.addLane(0, "Earliest", timeline::earliest);
    chart.addLane(1, "Latest", timeline::latest);
    String legend =
        "Time since the %s began. Each block is a failed check, called a strike."
            .formatted(timeline.origin().toLowerCase(Locale.ROOT));
    chart.add(text(legend, "timeline-legend"), 1, 2);
    return chart;
  }

  /** Creates only the lane that takes longest, for where there is little room. */
  static TimelineChart compact(ProbeTimeline timeline) {
    var chart = new TimelineChart(timeline);
    chart.addLane(0, timeline.origin() + ", at worst", timeline::latest);
    return chart;
  }

  private void addLane(int row, String name, IntFunction<Duration> strikeAt) {
    Label label = unshrinkable(label(name, "timeline-name"));
    var lane = new Lane(strikeAt);
    lane.setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    List<String> flags = lane.flags.reversed().stream().map(it -> it.caption().getText()).toList();
    lane.setAccessibleText(name + ": " + String.join(", ", flags));
    setValignment(label, VPos.BOTTOM);
    setHgrow(lane, Priority.ALWAYS);
    addRow(row, label, lane);
  }

  private record Block(Label node, Duration from, Duration to) {}

  private record Flag(Label caption, Region pole, Duration at) {}

  /** Flags stand in the upper half, and the track with its probes in the lower. */
  private final class Lane extends Region {
    private final Region track = styled(new Region(), "timeline-track");
    private final List<Block> blocks = new ArrayList<>();
    private final List<Flag> flags = new ArrayList<>();

    Lane(IntFunction<Duration> strikeAt) {
      getStyleClass().add("timeline-lane");
      getChildren().add(track);
      int strikes = lastFirst.getFirst().strikes();
      if (strikes > MAX_PROBES) {
        addBlock(strikes + " checks", strikeAt.apply(1), strikeAt.apply(strikes));
      } else {
        for (int n = 1; n <= strikes; n++) {
          addBlock(Integer.toString(n), strikeAt.apply(n), strikeAt.apply(n));
        }
      }
      for (Step step : lastFirst) {
        Duration at = strikeAt.apply(step.strikes());
        Label name = label(step.label() + " at " + Durations.format(at), "timeline-flag");
        var flag = new Flag(name, styled(new Region(), "timeline-pole"), at);
        flags.add(flag);
        getChildren().addAll(flag.pole(), flag.caption());
      }
    }

    private void addBlock(String name, Duration firstStrike, Duration lastStrike) {
      Label node = label(name, "timeline-probe");
      node.setEllipsisString("");
      blocks.add(new Block(node, firstStrike.minus(timeline.probe()), lastStrike));
      getChildren().add(node);
    }

    @Override
    protected double computePrefWidth(double height) {
      return 0;
    }

    @Override
    protected void layoutChildren() {
      double half = getHeight() / 2;
      track.resizeRelocate(0, half * 1.5 - 1, x(flags.getFirst().at()), 2);
      for (Block block : blocks) {
        double width = Math.max(4, x(block.to()) - x(block.from()));
        block.node().resizeRelocate(Math.max(0, x(block.to()) - width), half, width, half);
        block.node().pseudoClassStateChanged(NARROW, block.node().prefWidth(-1) > width);
      }
      double taken = Double.MAX_VALUE;
      for (Flag flag : flags) {
        double x = x(flag.at());
        double width = flag.caption().prefWidth(-1);
        double left = x >= width ? x - width : x + 2;
        flag.pole().resizeRelocate(x, 0, 2, getHeight());
        flag.caption().resizeRelocate(left, 0, width, half);
        // The forecast above the chart still mentions a step whose flag has no room.
        flag.caption().setVisible(left + width <= taken);
        taken = Math.min(taken, left);
      }
    }

    private double x(Duration time) {
      Duration end = timeline.latest(lastFirst.getFirst().strikes());
      return snapPositionX((getWidth() - 2) * seconds(time) / seconds(end));
    }
  }

  private static double seconds(Duration time) {
    return time.toSeconds() + time.toMillisPart() / 1000.0;
  }
}
