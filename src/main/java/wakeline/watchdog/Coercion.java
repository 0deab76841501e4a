package wakeline.watchdog;

import static java.util.Map.entry;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import wakeline.watchdog.Value.Amount;
import wakeline.watchdog.Value.Flag;

/**
 * What Hermes makes of a value in its file: Python's {@code bool}, {@code float} or {@code int},
 * and then whatever check that key's reader has. Hardly two readers agree.
 */
final class Coercion {
  private static final String DIGITS = "\\d++(?:_\\d++)*+";
  private static final Pattern PYTHON_INT = Pattern.compile("[-+]?" + DIGITS);
  private static final Pattern PYTHON_FLOAT =
      Pattern.compile("[-+]?((D(\\.(D)?)?|\\.D)(e[-+]?D)?|inf|infinity|nan)".replace("D", DIGITS));

  private interface Rule {
    Optional<? extends Value> apply(Yaml written);
  }

  private static final Map<Setting, Rule> RULES =
      Map.ofEntries(
          entry(LoopSection.ENABLED, Coercion::switchWord),
          entry(LoopSection.INTERVAL, yaml -> within(toFloat(yaml), 1, 3600)),
          entry(LoopSection.TIMEOUT, yaml -> within(toFloat(yaml), 1, 600)),
          entry(LoopSection.STRIKES, yaml -> within(toInt(yaml), 1, 1000)),
          entry(ProcessSections.STARTUP_ENABLED, yaml -> Optional.of(new Flag(isTruthy(yaml)))),
          entry(
              ProcessSections.STARTUP_TIMEOUT,
              yaml ->
                  viaEnvironment(yaml)
                      .filter(n -> n > 0 || n.isNaN())
                      .map(n -> new Amount(Math.max(n, 30)))),
          entry(
              ProcessSections.SYSTEMD_TIMEOUT, yaml -> within(strictInt(yaml), 0, ValueType.OPEN)),
          entry(StallSection.TURN, yaml -> orZero(toFloat(yaml).filter(Double::isFinite))),
          entry(StallSection.PLATFORM_TURN, yaml -> orZero(viaEnvironment(yaml))),
          entry(StallSection.NOTICE, yaml -> orZero(viaEnvironment(yaml))),
          entry(LidSection.GRACE, yaml -> orZero(toFloat(yaml))),
          entry(LidSection.IDLE, yaml -> orZero(toFloat(yaml))),
          entry(LidSection.PING_INTERVAL, yaml -> toFloat(yaml).map(Amount::new)),
          entry(LidSection.PING_TIMEOUT, yaml -> toFloat(yaml).map(Amount::new)));

  private Coercion() {}

  /** The value that the gateway takes, or none if it falls back on the default. */
  static Optional<Value> apply(Setting setting, Yaml written) {
    return Objects.requireNonNull(RULES.get(setting)).apply(written).map(Value.class::cast);
  }

  /**
   * The startup watchdog's variable turns it off by a word, whereas its key does so by being false.
   */
  static Yaml fromVariable(Setting setting, String text) {
    var written = new Yaml.Text(text);
    return setting.equals(ProcessSections.STARTUP_ENABLED)
        ? new Yaml.Bool(switchWord(written).map(Flag::on).orElse(true))
        : written;
  }

  /** Whether the value means to the gateway what it would mean to a reader. */
  static boolean isPlain(Yaml written, Value taken) {
    if (taken instanceof Amount) {
      return !(written instanceof Yaml.Bool)
          && toFloat(written).map(Amount::new).equals(Optional.of(taken));
    }
    return switch (written) {
      case Yaml.Text _, Yaml.Bool _ -> switchWord(written).equals(Optional.of(taken));
      case Yaml.Numeric(double number, _) -> number == 0 || number == 1;
      default -> false;
    };
  }

  private static Optional<Flag> switchWord(Yaml written) {
    return switch (written) {
      case Yaml.Null() -> Optional.empty();
      case Yaml.Text(String text) ->
          switch (stripped(text)) {
            case "1", "true", "yes", "on" -> Optional.of(new Flag(true));
            case "0", "false", "no", "off" -> Optional.of(new Flag(false));
            default -> Optional.empty();
          };
      default -> Optional.of(new Flag(isTruthy(written)));
    };
  }

  private static boolean isTruthy(Yaml written) {
    return switch (written) {
      case Yaml.Null() -> false;
      case Yaml.Bool(boolean on) -> on;
      case Yaml.Numeric(double number, _) -> number != 0;
      case Yaml.Other _ -> true;
      case Yaml.Sequence(var items) -> !items.isEmpty();
      case Yaml.Mapping(var entries) -> !entries.isEmpty();
      case Yaml.Text(String text) -> !text.isEmpty();
    };
  }

  private static Optional<Double> toFloat(Yaml written) {
    return number(written, PYTHON_FLOAT);
  }

  private static Optional<Double> toInt(Yaml written) {
    return number(written, PYTHON_INT).map(number -> number - number % 1);
  }

  /** Hermes hands these on as text, and {@code "True"} is no number. */
  private static Optional<Double> viaEnvironment(Yaml written) {
    return written instanceof Yaml.Bool ? Optional.empty() : toFloat(written);
  }

  private static Optional<Double> strictInt(Yaml written) {
    boolean integer =
        written instanceof Yaml.Text(String text)
            ? stripped(text).matches("[0-9]+")
            : written instanceof Yaml.Numeric number && number.integer();
    return toInt(written).filter(_ -> integer);
  }

  private static Optional<Double> number(Yaml written, Pattern spelling) {
    return switch (written) {
      case Yaml.Bool(boolean on) -> Optional.of(on ? 1.0 : 0.0);
      case Yaml.Numeric(double number, _) -> Optional.of(number);
      case Yaml.Text(String text) ->
          Optional.of(withAsciiDigits(stripped(text)))
              .filter(spelling.asMatchPredicate())
              .map(n -> n.replace("_", "").replaceFirst("inf.*", "Infinity").replace("nan", "NaN"))
              .map(Double::valueOf);
      default -> Optional.empty();
    };
  }

  /** Python reads the digits of every script. */
  private static String withAsciiDigits(String text) {
    var ascii = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> ascii.appendCodePoint(Character.isDigit(c) ? '0' + Character.digit(c, 10) : c));
    return ascii.toString();
  }

  /** Python strips no-break spaces too. */
  private static String stripped(String text) {
    return text.replaceAll("[\\h\\v]", " ").strip().toLowerCase(Locale.ROOT);
  }

  private static Optional<Amount> within(Optional<Double> number, int min, int max) {
    return number.filter(n -> n >= min && n <= max).map(Amount::new);
  }

  /** Whatever is not above zero, NaN included, acts as zero. */
  private static Optional<Amount> orZero(Optional<Double> number) {
    return number.map(n -> new Amount(n > 0 ? n : 0));
  }
}
