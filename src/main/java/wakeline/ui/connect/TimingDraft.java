package wakeline.ui.connect;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import wakeline.link.LinkTiming;

/** Holds the link's times as they are being typed, in seconds. */
final class TimingDraft {
  private static final BigDecimal MIN_SECONDS = new BigDecimal("0.1");
  private static final BigDecimal MAX_SECONDS = new BigDecimal(3600);

  enum Field {
    HEARTBEAT("Check every", "How often Wakeline checks a quiet connection."),
    DEAD_AFTER(
        "Reconnect after", "How long the gateway may stay silent before Wakeline reconnects."),
    DIAL_DEADLINE("Time to connect", "How long one try to connect may take."),
    FIRST_BACKOFF("First wait", "The pause before the first retry. It doubles each time."),
    LONGEST_BACKOFF("Longest wait", "The pause never grows past this.");

    final String label;
    final String help;

    Field(String label, String help) {
      this.label = label;
      this.help = help;
    }

    Duration valueIn(LinkTiming timing) {
      return switch (this) {
        case HEARTBEAT -> timing.heartbeat();
        case DEAD_AFTER -> timing.deadAfter();
        case DIAL_DEADLINE -> timing.dialDeadline();
        case FIRST_BACKOFF -> timing.firstBackoff();
        case LONGEST_BACKOFF -> timing.maxBackoff();
      };
    }
  }

  private final Map<Field, StringProperty> texts = new EnumMap<>(Field.class);

  StringProperty text(Field field) {
    return texts.computeIfAbsent(field, _ -> new SimpleStringProperty());
  }

  void load(LinkTiming timing) {
    for (Field field : Field.values()) {
      BigDecimal seconds = BigDecimal.valueOf(field.valueIn(timing).toMillis(), 3);
      text(field).set(seconds.stripTrailingZeros().toPlainString());
    }
  }

  /**
   * Parses the typed times.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  LinkTiming toTiming() {
    return LinkTiming.of(
        seconds(Field.HEARTBEAT),
        seconds(Field.DEAD_AFTER),
        seconds(Field.DIAL_DEADLINE),
        seconds(Field.FIRST_BACKOFF),
        seconds(Field.LONGEST_BACKOFF));
  }

  private Duration seconds(Field field) {
    // Three digits after a comma could be thousands, so they are not taken as a fraction.
    String typed =
        text(field).get().strip().replaceFirst("\\s*s$", "").replaceFirst(",(\\d{1,2})$", ".$1");
    if (typed.matches("\\d{1,4}(\\.\\d{1,3})?")) {
      var seconds = new BigDecimal(typed);
      if (seconds.compareTo(MIN_SECONDS) >= 0 && seconds.compareTo(MAX_SECONDS) <= 0) {
        return Duration.ofMillis(seconds.movePointRight(3).longValueExact());
      }
    }
    throw new IllegalArgumentException(
        field.label + ": enter a number of seconds from 0.1 to 3600.");
  }
}
