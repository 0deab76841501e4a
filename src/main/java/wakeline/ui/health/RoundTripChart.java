package wakeline.ui.health;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import wakeline.health.RoundTripHistory;
import wakeline.health.RoundTripHistory.Kind;
import wakeline.health.RoundTripHistory.Sample;
import wakeline.loop.Durations;

/**
 * What the plot of round-trip times shows. Positions run from 0 to 1, rightwards and upwards.
 *
 * @param lines the measurements, broken wherever the connection was
 * @param topMillis the time at the top of the plot
 */
record RoundTripChart(
    List<List<Point>> lines, List<Mark> marks, long topMillis, List<String> ticks, String summary) {
  private static final Duration MIN_LENGTH = Duration.ofMinutes(4);

  /** A connection that is up is measured more often than this. */
  private static final Duration MAX_GAP = Duration.ofMinutes(2);

  record Point(double x, double y) {}

  record Mark(double x, Kind kind) {}

  static RoundTripChart of(RoundTripHistory history, Instant now) {
    List<Sample> samples = history.samples();
    Duration length =
        samples.isEmpty()
            ? MIN_LENGTH
            : Durations.max(MIN_LENGTH, Duration.between(samples.getFirst().at(), now));
    Instant start = now.minus(length);
    long[] millis = samples.stream().mapToLong(it -> it.roundTrip().toMillis()).sorted().toArray();
    long top = roundUp(millis.length == 0 ? 0 : millis[millis.length - 1]);

    var lines = new ArrayList<List<Point>>();
    for (int i = 0; i < samples.size(); i++) {
      Sample sample = samples.get(i);
      if (i == 0 || isBroken(history, samples.get(i - 1).at(), sample.at())) {
        lines.add(new ArrayList<>());
      }
      lines
          .getLast()
          .add(
              new Point(
                  x(sample.at(), start, length), sample.roundTrip().toMillis() / (double) top));
    }
    List<Mark> marks =
        history.markers().stream()
            .filter(it -> !it.at().isBefore(start))
            .map(it -> new Mark(x(it.at(), start, length), it.kind()))
            .toList();
    String summary =
        millis.length == 0
            ? "Not measured yet"
            : "Usually %s · Slowest %s"
                .formatted(
                    format(millis[(millis.length - 1) / 2]), format(millis[millis.length - 1]));
    return new RoundTripChart(lines, marks, top, TimeAxis.ticks(length, "HH:mm", now), summary);
  }

  long count(Kind kind) {
    return marks.stream().filter(it -> it.kind() == kind).count();
  }

  private static boolean isBroken(RoundTripHistory history, Instant from, Instant until) {
    return until.isAfter(from.plus(MAX_GAP))
        || history.markers().stream()
            .anyMatch(it -> it.at().isAfter(from) && !it.at().isAfter(until));
  }

  private static double x(Instant time, Instant start, Duration length) {
    return Math.clamp(Duration.between(start, time).toMillis() / (double) length.toMillis(), 0, 1);
  }

  /** Returns the next of 10, 20, 50, 100 and so on. */
  private static long roundUp(long millis) {
    long power = 10;
    while (power * 5 < millis) {
      power *= 10;
    }
    return millis <= power ? power : millis <= power * 2 ? power * 2 : power * 5;
  }

  private static String format(long millis) {
    return millis == 0 ? "under 1 ms" : millis + " ms";
  }
}
