package wakeline.watchdog;

/** What a setting may hold. Ranges include both ends. */
public sealed interface ValueType {
  /** This ends a range that the product leaves open, because timers overflow beyond it. */
  int UNBOUNDED = Integer.MAX_VALUE;

  record Switch() implements ValueType {}

  /** A time, which may have a fraction. */
  record Seconds(int min, int max) implements ValueType {}

  /** A time in seconds, where 0 turns something off. */
  record Timeout(boolean whole) implements ValueType {}

  /** A time in whole milliseconds. */
  record Millis(int min, int max) implements ValueType {}

  record Count(int min, int max) implements ValueType {}

  record Line() implements ValueType {}

  record TargetList() implements ValueType {}

  /**
   * Reads a value as people type it.
   *
   * @throws IllegalArgumentException with a message that names the range
   */
  default SettingValue parse(String typed) {
    return ValueParser.parse(this, typed);
  }

  /** Returns the symbol that follows a value, or nothing. */
  default String unit() {
    return switch (this) {
      case Seconds _, Timeout _ -> "s";
      case Millis _ -> "ms";
      case Switch _, Count _, Line _, TargetList _ -> "";
    };
  }

  /** Returns the valid values, as in "1 to 600 s". */
  default String range() {
    return switch (this) {
      case Switch() -> "on or off";
      case Seconds(int min, int max) -> between(min, max);
      case Timeout _ -> "0 (off) or more";
      case Millis(int min, int max) -> between(min, max);
      case Count(int min, int max) -> between(min, max);
      case Line() -> "text";
      case TargetList() -> "a list";
    };
  }

  private String between(int min, int max) {
    return max == UNBOUNDED ? withUnit(min) + " or more" : min + " to " + withUnit(max);
  }

  private String withUnit(Object number) {
    return (number + " " + unit()).strip();
  }

  /** Returns a value as it reads in a sentence. */
  default String describe(SettingValue value) {
    return switch (value) {
      case SettingValue.Flag(boolean on) -> on ? "on" : "off";
      case SettingValue.Amount(double number) ->
          this instanceof Timeout && number == 0 ? "off" : withUnit(value);
      case SettingValue.Text(String text) -> '“' + text + '”';
      case SettingValue.Targets(var targets) -> targets.isEmpty() ? "none" : value.toString();
      case SettingValue.None() -> "none";
    };
  }
}
