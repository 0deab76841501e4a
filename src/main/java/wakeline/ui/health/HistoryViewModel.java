package wakeline.ui.health;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import wakeline.health.HealthEvent;
import wakeline.ui.kit.TimeText;

/** Selects the history in the range of time that the user chooses. */
final class HistoryViewModel {

  enum Range {
    HOUR("Hour", 1, "HH:mm"),
    DAY("Day", 24, "EEE HH:mm"),
    WEEK("Week", 7 * 24, "EEE d MMM"),
    MONTH("Month", 30 * 24, "d MMM"),
    YEAR("Year", 365 * 24, "MMM uuuu");

    final String title;
    final Duration length;
    private final String tick;

    Range(String title, int hours, String tick) {
      this.title = title;
      this.length = Duration.ofHours(hours);
      this.tick = tick;
    }

    List<String> ticks(Instant now) {
      return TimeAxis.ticks(length, tick, now);
    }
  }

  /**
   * One event, for both the chart and the list.
   *
   * @param from where it begins, from 0 at the start of the range to 1 for the present
   * @param to where it ends, which for an instant equals {@code from}
   */
  record Mark(HealthEvent event, double from, double to) {

    String when() {
      String length =
          event
              .until()
              .map(until -> ", for " + TimeText.duration(Duration.between(event.at(), until)))
              .orElse("");
      return TimeText.format("EEE d MMM, HH:mm:ss", event.at()) + length;
    }
  }

  /**
   * What a range shows.
   *
   * @param marks newest first
   * @param ticks the times at even steps from its start to the present
   */
  record Chart(List<Mark> marks, List<String> ticks) {

    List<Mark> marksOf(HealthEvent.Kind kind) {
      return marks.stream().filter(mark -> mark.event().kind() == kind).toList();
    }

    /** Returns a text for screen readers, such as "Started: 2. Crashed: 1." */
    String description() {
      return Arrays.stream(HealthEvent.Kind.values())
          .map(kind -> HealthBadges.of(kind).text() + ": " + marksOf(kind).size() + ".")
          .collect(Collectors.joining(" "));
    }
  }

  private final ObjectProperty<Range> range;
  private final ObservableValue<Chart> chart;

  HistoryViewModel(ObservableValue<HealthSnapshot> snapshot) {
    range = new SimpleObjectProperty<>(initialRange(snapshot.getValue()));
    chart =
        Bindings.createObjectBinding(
            () -> chart(snapshot.getValue(), range.get()), snapshot, range);
  }

  ObjectProperty<Range> range() {
    return range;
  }

  ObservableValue<Chart> chart() {
    return chart;
  }

  /** Returns the shortest range that holds the whole history, up to a week. */
  private static Range initialRange(HealthSnapshot snapshot) {
    return List.of(Range.HOUR, Range.DAY).stream()
        .filter(range -> chart(snapshot, range).marks().size() == snapshot.history().size())
        .findFirst()
        .orElse(Range.WEEK);
  }

  private static Chart chart(HealthSnapshot snapshot, Range range) {
    List<Mark> marks =
        snapshot.history().stream()
            .map(event -> mark(event, snapshot, range))
            .filter(mark -> mark.to() > 0)
            .toList();
    return new Chart(marks, range.ticks(snapshot.now()));
  }

  /** Periods use this computer's clock and instants the server's, so each is placed by its age. */
  private static Mark mark(HealthEvent event, HealthSnapshot snapshot, Range range) {
    Instant now = event.until().isPresent() ? snapshot.now() : snapshot.serverNow();
    return new Mark(
        event,
        fraction(event.at(), now, range),
        fraction(event.until().orElse(event.at()), now, range));
  }

  private static double fraction(Instant time, Instant now, Range range) {
    double age = Duration.between(time, now).toSeconds();
    return Math.clamp(1 - age / range.length.toSeconds(), 0, 1);
  }
}
