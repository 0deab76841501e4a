package wakeline.ui.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import wakeline.health.RoundTripHistory;
import wakeline.health.RoundTripHistory.Kind;
import wakeline.health.RoundTripHistory.Marker;
import wakeline.health.RoundTripHistory.Sample;
import wakeline.ui.health.RoundTripChart.Mark;
import wakeline.ui.health.RoundTripChart.Point;

class RoundTripChartTest {
  private static final Instant NOW = Instant.parse("2026-06-08T09:00:00Z");

  @Test
  void theLineBreaksAtAReconnectAndAtAGap() {
    var history =
        new RoundTripHistory(
            List.of(sample(8, 50), sample(7, 100), sample(5, 150), sample(0, 50)),
            List.of(new Marker(ago(9), Kind.WAKE), new Marker(ago(6), Kind.RECONNECT)));

    RoundTripChart chart = RoundTripChart.of(history, NOW);

    assertThat(chart.topMillis()).isEqualTo(200);
    assertThat(chart.lines())
        .containsExactly(
            List.of(new Point(0, 0.25), new Point(0.125, 0.5)),
            List.of(new Point(0.375, 0.75)),
            List.of(new Point(1, 0.25)));
    assertThat(chart.marks()).containsExactly(new Mark(0.25, Kind.RECONNECT));
    assertThat(chart.summary()).isEqualTo("Usually 50 ms · Slowest 150 ms");
  }

  @Test
  void saysSoWhileNothingIsMeasured() {
    assertThat(RoundTripChart.of(RoundTripHistory.EMPTY, NOW).summary())
        .isEqualTo("Not measured yet");
  }

  private static Sample sample(int minutesAgo, int millis) {
    return new Sample(ago(minutesAgo), Duration.ofMillis(millis));
  }

  private static Instant ago(int minutes) {
    return NOW.minus(Duration.ofMinutes(minutes));
  }
}
