package wakeline.watchdog;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import wakeline.watchdog.Value.Amount;
import wakeline.watchdog.Value.Flag;
import wakeline.watchdog.ValueType.Count;
import wakeline.watchdog.ValueType.Seconds;
import wakeline.watchdog.ValueType.Switch;

/**
 * What Hermes makes of a value in its file: Python's {@code bool}, {@code float} and {@code int},
 * and then a range check. It logs nothing about a value that it cannot use.
 */
final class Coercion {
  private static final String DIGITS = "\\d++(?:_\\d++)*+";
  private static final Pattern PYTHON_INT = Pattern.compile("[-+]?" + DIGITS);
  private static final Pattern PYTHON_FLOAT =
      Pattern.compile("[-+]?(D(\\.(D)?)?|\\.D)(e[-+]?D)?".replace("D", DIGITS));

  private Coercion() {}

  /** The value that the gateway takes, or none if it falls back on the default. */
  static Optional<Value> apply(ValueType type, Yaml written) {
    return switch (type) {
      case Switch() -> truth(written).map(Flag::new);
      case Seconds(int min, int max) -> within(number(written, PYTHON_FLOAT), min, max);
      case Count(int min, int max) -> {
        double number = number(written, PYTHON_INT);
        yield within(number - number % 1, min, max);
      }
    };
  }

  /** Whether the value means to the gateway what it would mean to a reader. */
  static boolean isPlain(Yaml written, Value taken) {
    return switch (written) {
      case Yaml.Text _ -> true;
      case Yaml.Bool(boolean on) -> taken.equals(new Flag(on));
      case Yaml.Numeric(double number) ->
          taken instanceof Flag ? number == 0 || number == 1 : taken.equals(new Amount(number));
      default -> false;
    };
  }

  private static Optional<Boolean> truth(Yaml written) {
    return switch (written) {
      case Yaml.Null() -> Optional.empty();
      case Yaml.Bool(boolean on) -> Optional.of(on);
      case Yaml.Numeric(double number) -> Optional.of(number != 0);
      case Yaml.Other _ -> Optional.of(true);
      case Yaml.Sequence(var items) -> Optional.of(!items.isEmpty());
      case Yaml.Mapping(var entries) -> Optional.of(!entries.isEmpty());
      case Yaml.Text(String text) ->
          switch (stripped(text)) {
            case "1", "true", "yes", "on" -> Optional.of(true);
            case "0", "false", "no", "off" -> Optional.of(false);
            default -> Optional.empty();
          };
    };
  }

  /** NaN stands for everything that Python cannot convert. */
  private static double number(Yaml written, Pattern spelling) {
    return switch (written) {
      case Yaml.Bool(boolean on) -> on ? 1 : 0;
      case Yaml.Numeric(double number) -> number;
      case Yaml.Text(String text) -> {
        // Python reads the digits of every script.
        var ascii = new StringBuilder();
        stripped(text)
            .codePoints()
            .forEach(
                c ->
                    ascii.appendCodePoint(Character.isDigit(c) ? '0' + Character.digit(c, 10) : c));
        yield spelling.matcher(ascii).matches()
            ? Double.parseDouble(ascii.toString().replace("_", ""))
            : Double.NaN;
      }
      default -> Double.NaN;
    };
  }

  /** Python strips no-break spaces too. */
  private static String stripped(String text) {
    return text.replaceAll("[\\h\\v]", " ").strip().toLowerCase(Locale.ROOT);
  }

  private static Optional<Value> within(double number, int min, int max) {
    return number >= min && number <= max ? Optional.of(new Amount(number)) : Optional.empty();
  }
}
