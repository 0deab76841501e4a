package wakeline.watchdog;

/** What a setting may hold. Ranges include both ends. */
public sealed interface ValueType {

  /** On or off. */
  record Switch() implements ValueType {}

  /** A time, which may have a fraction. */
  record Seconds(int min, int max) implements ValueType {}

  /** A whole number. */
  record Count(int min, int max) implements ValueType {}

  /** The symbol that follows a value, or nothing. */
  default String unit() {
    return this instanceof Seconds ? "s" : "";
  }

  /** The valid values, as in "1 to 600 s". */
  default String range() {
    return switch (this) {
      case Switch() -> "on or off";
      case Seconds(int min, int max) -> min + " to " + max + " s";
      case Count(int min, int max) -> min + " to " + max;
    };
  }

  /** A value as it reads in a sentence. */
  default String describe(Value value) {
    return value instanceof Value.Flag(boolean on)
        ? on ? "on" : "off"
        : (value + " " + unit()).strip();
  }
}
