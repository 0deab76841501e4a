package wakeline.watchdog.yaml;

import java.util.List;
import java.util.Map;

/** A YAML value as Python holds it once loaded. Equal values may be spelled differently. */
public sealed interface YamlValue {
  record Null() implements YamlValue {}

  record Bool(boolean value) implements YamlValue {}

  /** Python tells {@code 30} from {@code 30.0}, and one setting refuses the latter. */
  record Numeric(double value, boolean integer) implements YamlValue {}

  record Text(String value) implements YamlValue {}

  /** A date or binary data, which no setting can use. */
  record Other(String spelling) implements YamlValue {}

  record Sequence(List<YamlValue> items) implements YamlValue {}

  record Mapping(Map<YamlValue, YamlValue> entries) implements YamlValue {}

  /** Returns a few words for the user. */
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
