package wakeline.watchdog.yaml;

import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Types unquoted YAML 1.1 scalars as Hermes's loader, ruamel.yaml, does: {@code 010} is 8, {@code
 * 1:30} is 90 and {@code n} is false. SnakeYAML's own rules differ at the edges, and it accepts
 * scalars on which Python fails the whole file.
 */
final class YamlScalarParser {
  private static final int MAX_NUMBER_LENGTH = 400;
  private static final Pattern NULL = Pattern.compile("|~|null|Null|NULL");
  private static final Pattern TRUE = Pattern.compile("[yY]|[yY]es|YES|[tT]rue|TRUE|[oO]n|ON");
  private static final Pattern FALSE = Pattern.compile("[nN]o?|NO|[fF]alse|FALSE|[oO]ff|OFF");
  private static final Pattern INTEGER =
      Pattern.compile("(?!_)[-+]?(0b[01_]+|0x[\\p{XDigit}_]+|[0-7_]+|[1-9][\\d_]*)");
  private static final Pattern FRACTION =
      Pattern.compile(
          "[-+]?\\d[\\d_]*(\\.[\\d_]*([eE][-+]?\\d+)?|[eE][-+]?\\d+)|\\.[\\d_]+([eE][-+]\\d+)?");
  private static final Pattern BASE_60 =
      Pattern.compile("[-+]?([1-9][\\d_]*(:[0-5]?\\d)+|\\d[\\d_]*(:[0-5]?\\d)+\\.[\\d_]*)");
  private static final Pattern INFINITY = Pattern.compile("[-+]?\\.(inf|Inf|INF)");
  private static final Pattern NOT_A_NUMBER = Pattern.compile("\\.(nan|NaN|NAN)");
  private static final Pattern DATE =
      Pattern.compile(
          "(?=.{4}-..-..$|.*:)(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:(?:[Tt]|[ \\t]+)(\\d\\d?):(\\d\\d):(\\d\\d)"
              + "(?:\\.\\d*)?(?:[ \\t]*(?:Z|[-+](\\d\\d?)(?::\\d\\d)?))?)?");

  private YamlScalarParser() {}

  /**
   * Types one scalar.
   *
   * @throws IllegalArgumentException if Python would fail on it
   */
  static YamlValue read(String text) {
    if (text.length() > MAX_NUMBER_LENGTH) {
      return new YamlValue.Text(text);
    }
    if (text.equals("=") || text.equals("<<")) {
      throw new IllegalArgumentException();
    }
    if (NULL.matcher(text).matches()) {
      return new YamlValue.Null();
    }
    if (TRUE.matcher(text).matches() || FALSE.matcher(text).matches()) {
      return new YamlValue.Bool(TRUE.matcher(text).matches());
    }
    Matcher date = DATE.matcher(text);
    if (date.matches()) {
      requireReal(date);
      return new YamlValue.Other(text);
    }
    return numberOrText(text);
  }

  /** YAML 1.2 has no base 60, writes octal as {@code 0o10}, and has only two words for a switch. */
  static YamlValue readAs12(String text) {
    if (text.matches("[-+]?\\d{1,18}")) {
      return new YamlValue.Numeric(Double.parseDouble(text), true);
    }
    if (text.matches("0o[0-7]{1,10}")) {
      return new YamlValue.Numeric(Integer.parseInt(text.substring(2), 8), true);
    }
    YamlValue in11 = read(text);
    boolean word = in11 instanceof YamlValue.Bool && !text.matches("(?i)true|false");
    return word || BASE_60.matcher(text).matches() ? new YamlValue.Text(text) : in11;
  }

  private static YamlValue numberOrText(String text) {
    int sign = text.startsWith("-") ? -1 : 1;
    String digits = text.replaceAll("^[-+]|_", "").toLowerCase(Locale.ROOT);
    if (INTEGER.matcher(text).matches()) {
      int radix =
          digits.startsWith("0b")
              ? 2
              : digits.startsWith("0x") ? 16 : digits.startsWith("0") ? 8 : 10;
      var whole = new BigInteger(digits.replaceFirst("^0[bx]", ""), radix);
      return new YamlValue.Numeric(sign * whole.doubleValue(), true);
    }
    if (FRACTION.matcher(text).matches()) {
      return new YamlValue.Numeric(sign * Double.parseDouble(digits), false);
    }
    if (BASE_60.matcher(text).matches()) {
      double total = 0;
      for (String place : digits.split(":", -1)) {
        total = total * 60 + Double.parseDouble(place);
      }
      return new YamlValue.Numeric(sign * total, !text.contains("."));
    }
    if (INFINITY.matcher(text).matches()) {
      return new YamlValue.Numeric(sign * Double.POSITIVE_INFINITY, false);
    }
    return NOT_A_NUMBER.matcher(text).matches()
        ? new YamlValue.Numeric(Double.NaN, false)
        : new YamlValue.Text(text);
  }

  private static void requireReal(Matcher date) {
    try {
      var moment =
          LocalDate.of(field(date, 1), field(date, 2), field(date, 3))
              .atTime(LocalTime.of(field(date, 4), field(date, 5), field(date, 6)));
      if (moment.getYear() == 0 || field(date, 7) >= 24) {
        throw new IllegalArgumentException();
      }
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static int field(Matcher date, int group) {
    return date.group(group) == null ? 0 : Integer.parseInt(date.group(group));
  }
}
