package wakeline.ui.connect;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import wakeline.link.LinkTiming;

/** The link's editable figures as they are being typed, in seconds. */
final class TimingDraft {
  private static final BigDecimal SHORTEST = new BigDecimal("0.1");
  private static final BigDecimal LONGEST = new BigDecimal(3600);

  enum Figure {
    HEARTBEAT("Heartbeat", "How often a quiet link is pinged."),
    DEAD_AFTER("Dead after", "The silence that ends a socket."),
    DIAL_DEADLINE("Dial deadline", "The time allowed for one try."),
    FIRST_BACKOFF("First wait", "The pause before the first retry. It doubles each time."),
    LONGEST_BACKOFF("Longest wait", "The pause never grows past this.");

    final String label;
    final String help;

    Figure(String label, String help) {
      this.label = label;
      this.help = help;
    }

    Duration in(LinkTiming timing) {
      return switch (this) {
        case HEARTBEAT -> timing.heartbeat();
        case DEAD_AFTER -> timing.deadAfter();
        case DIAL_DEADLINE -> timing.dialDeadline();
        case FIRST_BACKOFF -> timing.firstBackoff();
        case LONGEST_BACKOFF -> timing.longestBackoff();
      };
    }
  }

  private final Map<Figure, StringProperty> figures = new EnumMap<>(Figure.class);

  StringProperty figure(Figure figure) {
    return figures.computeIfAbsent(figure, _ -> new SimpleStringProperty());
  }

  void load(LinkTiming timing) {
    for (Figure figure : Figure.values()) {
      figure(figure)
          .set(
              BigDecimal.valueOf(figure.in(timing).toMillis(), 3)
                  .stripTrailingZeros()
                  .toPlainString());
    }
  }

  /**
   * The timing as typed.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  LinkTiming typed() {
    return LinkTiming.of(
        seconds(Figure.HEARTBEAT),
        seconds(Figure.DEAD_AFTER),
        seconds(Figure.DIAL_DEADLINE),
        seconds(Figure.FIRST_BACKOFF),
        seconds(Figure.LONGEST_BACKOFF));
  }

  private Duration seconds(Figure figure) {
    // Three digits after a comma could be thousands, so they are not taken as a fraction.
    String typed =
        figure(figure).get().strip().replaceFirst("\\s*s$", "").replaceFirst(",(\\d{1,2})$", ".$1");
    if (typed.matches("\\d{1,4}(\\.\\d{1,3})?")) {
      var seconds = new BigDecimal(typed);
      if (seconds.compareTo(SHORTEST) >= 0 && seconds.compareTo(LONGEST) <= 0) {
        return Duration.ofMillis(seconds.movePointRight(3).longValueExact());
      }
    }
    throw new IllegalArgumentException(
        figure.label + ": enter a number of seconds from 0.1 to 3600.");
  }
}
