package wakeline.hermes.wire;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/** Parses the times in Hermes's records, in the forms that Python's {@code fromisoformat} takes. */
public final class PythonTime {
  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX][XX][X]")
          .toFormatter(Locale.ROOT);

  private PythonTime() {}

  /** Converts a value of {@code time.time()}, to the microsecond. */
  public static Instant ofSeconds(double seconds) {
    return Instant.EPOCH.plus(Math.round(seconds * 1e6), ChronoUnit.MICROS);
  }

  /**
   * Returns nothing for a year that Python could not have written, or a time that has no offset.
   */
  public static Optional<OffsetDateTime> parse(String text) {
    try {
      return Optional.of(OffsetDateTime.parse(text.strip().replace(' ', 'T'), ISO))
          .filter(time -> time.getYear() > 0 && time.getYear() < 10_000);
    } catch (DateTimeParseException unreadable) {
      return Optional.empty();
    }
  }
}
