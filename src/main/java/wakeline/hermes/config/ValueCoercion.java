package wakeline.hermes.config;

import static java.util.Map.entry;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import wakeline.hermes.config.catalogue.DisconnectSection;
import wakeline.hermes.config.catalogue.LoopSection;
import wakeline.hermes.config.catalogue.ProcessSections;
import wakeline.hermes.config.catalogue.StallSection;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.SettingValue.Amount;
import wakeline.watchdog.SettingValue.Flag;
import wakeline.watchdog.ValueType;
import wakeline.watchdog.yaml.YamlValue;

/**
 * Converts a value in the file as Hermes does: with Python's {@code bool}, {@code float} or {@code
 * int}, and then with the check of that key's reader. Almost every reader has its own rule.
 */
final class ValueCoercion {
  private static final String DIGITS = "\\d++(?:_\\d++)*+";
  private static final Pattern PYTHON_INT = Pattern.compile("[-+]?" + DIGITS);
  private static final Pattern PYTHON_FLOAT =
      Pattern.compile("[-+]?((D(\\.(D)?)?|\\.D)(e[-+]?D)?|inf|infinity|nan)".replace("D", DIGITS));

  private interface Rule {
    Optional<? extends SettingValue> apply(YamlValue written);
  }

  private static final Map<Setting, Rule> RULES =
      Map.ofEntries(
          entry(LoopSection.ENABLED, ValueCoercion::switchWord),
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
              ProcessSections.SYSTEMD_TIMEOUT,
              yaml -> within(strictInt(yaml), 0, ValueType.UNBOUNDED)),
          entry(StallSection.TURN, yaml -> orZero(toFloat(yaml).filter(Double::isFinite))),
          entry(StallSection.PLATFORM_TURN, yaml -> orZero(viaEnvironment(yaml))),
          entry(StallSection.NOTICE, yaml -> orZero(viaEnvironment(yaml))),
          entry(DisconnectSection.GRACE, yaml -> orZero(toFloat(yaml))),
          entry(DisconnectSection.IDLE, yaml -> orZero(toFloat(yaml))),
          entry(DisconnectSection.PING_INTERVAL, yaml -> toFloat(yaml).map(Amount::new)),
          entry(DisconnectSection.PING_TIMEOUT, yaml -> toFloat(yaml).map(Amount::new)));

  private ValueCoercion() {}

  /** Returns the value that the gateway takes, or none if it falls back on the default. */
  static Optional<SettingValue> apply(Setting setting, YamlValue written) {
    return Objects.requireNonNull(RULES.get(setting)).apply(written).map(SettingValue.class::cast);
  }

  /**
   * The startup watchdog's variable turns it off by a word, whereas its key does so by being false.
   */
  static YamlValue fromVariable(Setting setting, String text) {
    var written = new YamlValue.Text(text);
    return setting.equals(ProcessSections.STARTUP_ENABLED)
        ? new YamlValue.Bool(switchWord(written).map(Flag::on).orElse(true))
        : written;
  }

  /** Returns whether the value means to the gateway what it would mean to a reader. */
  static boolean isPlain(YamlValue written, SettingValue taken) {
    if (taken instanceof Amount) {
      return !(written instanceof YamlValue.Bool)
          && toFloat(written).map(Amount::new).equals(Optional.of(taken));
    }
    return switch (written) {
      case YamlValue.Text _, YamlValue.Bool _ -> switchWord(written).equals(Optional.of(taken));
      case YamlValue.Numeric(double number, _) -> number == 0 || number == 1;
      default -> false;
    };
  }

  private static Optional<Flag> switchWord(YamlValue written) {
    return switch (written) {
      case YamlValue.Null() -> Optional.empty();
      case YamlValue.Text(String text) ->
          switch (stripped(text)) {
            case "1", "true", "yes", "on" -> Optional.of(new Flag(true));
            case "0", "false", "no", "off" -> Optional.of(new Flag(false));
            default -> Optional.empty();
          };
      default -> Optional.of(new Flag(isTruthy(written)));
    };
  }

  private static boolean isTruthy(YamlValue written) {
    return switch (written) {
      case YamlValue.Null() -> false;
      case YamlValue.Bool(boolean on) -> on;
      case YamlValue.Numeric(double number, _) -> number != 0;
      case YamlValue.Other _ -> true;
      case YamlValue.Sequence(var items) -> !items.isEmpty();
      case YamlValue.Mapping(var entries) -> !entries.isEmpty();
      case YamlValue.Text(String text) -> !text.isEmpty();
    };
  }

  private static Optional<Double> toFloat(YamlValue written) {
    return number(written, PYTHON_FLOAT);
  }

  private static Optional<Double> toInt(YamlValue written) {
    return number(written, PYTHON_INT).map(number -> number - number % 1);
  }

  /** Hermes hands these on as text, and {@code "True"} is no number. */
  private static Optional<Double> viaEnvironment(YamlValue written) {
    return written instanceof YamlValue.Bool ? Optional.empty() : toFloat(written);
  }

  private static Optional<Double> strictInt(YamlValue written) {
    boolean integer =
        written instanceof YamlValue.Text(String text)
            ? stripped(text).matches("[0-9]+")
            : written instanceof YamlValue.Numeric number && number.integer();
    return toInt(written).filter(_ -> integer);
  }

  private static Optional<Double> number(YamlValue written, Pattern spelling) {
    return switch (written) {
      case YamlValue.Bool(boolean on) -> Optional.of(on ? 1.0 : 0.0);
      case YamlValue.Numeric(double number, _) -> Optional.of(number);
      case YamlValue.Text(String text) ->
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
