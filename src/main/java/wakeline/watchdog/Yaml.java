package wakeline.watchdog;

import java.util.List;
import java.util.Map;

/** A YAML value as Python holds it once loaded. Equal values may be spelled differently. */
sealed interface Yaml {
  record Null() implements Yaml {}

  record Bool(boolean value) implements Yaml {}

  /** Python tells {@code 30} from {@code 30.0}, and one setting refuses the latter. */
  record Numeric(double value, boolean integer) implements Yaml {}

  record Text(String value) implements Yaml {}

  /** A date or binary data, which no setting can use. */
  record Other(String spelling) implements Yaml {}

  record Sequence(List<Yaml> items) implements Yaml {}

  record Mapping(Map<Yaml, Yaml> entries) implements Yaml {}

  /** A few words for the user. */
  default String brief() {
    return switch (this) {
      case Null() -> "null";
      case Bool(boolean value) -> Boolean.toString(value);
      case Numeric(double value, boolean integer) ->
          integer && Math.abs(value) < 1e15 ? Long.toString((long) value) : Double.toString(value);
      case Text(String value) ->
          value.matches("\\P{Cntrl}{0,40}") ? '"' + value + '"' : "a long text";
      case Other _ -> "a date or binary data";
      case Sequence _ -> "a list";
      case Mapping _ -> "a section";
    };
  }
}
