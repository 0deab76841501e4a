package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import wakeline.hermes.wire.PythonTime;
import wakeline.io.Json;
import wakeline.io.UntrustedText;

/** Reads fields of Hermes's records. A field that is absent, mistyped or absurd reads as empty. */
final class RecordFields {
  private static final double YEAR_5138 = 1e11;

  private RecordFields() {}

  /** Reads ISO text with an offset, or seconds since the epoch. */
  static Optional<Instant> time(JsonNode node, String field) {
    JsonNode value = node.path(field);
    if (value.isNumber()) {
      return epoch(value.asDouble());
    }
    return PythonTime.parse(value.asText())
        .map(OffsetDateTime::toInstant)
        .filter(time -> epoch((double) time.getEpochSecond()).isPresent());
  }

  static Optional<Instant> epoch(double seconds) {
    return seconds > 0 && seconds < YEAR_5138
        ? Optional.of(Instant.ofEpochMilli((long) (seconds * 1000)))
        : Optional.empty();
  }

  static OptionalLong count(JsonNode node, String field) {
    JsonNode value = node.path(field);
    return value.isIntegralNumber() && value.canConvertToLong() && value.asLong() >= 0
        ? OptionalLong.of(value.asLong())
        : OptionalLong.empty();
  }

  /** As Python's {@code int} does, this takes 75.0 and "75". */
  static OptionalInt code(JsonNode node, String field) {
    JsonNode value = node.path(field);
    JsonNode number = value.isTextual() ? Json.parse(value.asText()) : value;
    return number.canConvertToExactIntegral() && number.canConvertToInt()
        ? OptionalInt.of(number.asInt())
        : OptionalInt.empty();
  }

  /** Returns zero if there is none. */
  static long pid(JsonNode node, String field) {
    return Math.max(0, code(node, field).orElse(0));
  }

  /** Returns the first text, cut down to one line that is safe to print on a terminal. */
  static String line(JsonNode node, String... fields) {
    return UntrustedText.oneLine(Json.text(node, fields));
  }
}
