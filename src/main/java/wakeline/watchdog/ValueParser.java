package wakeline.watchdog;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.watchdog.SettingValue.Amount;
import wakeline.watchdog.SettingValue.Flag;
import wakeline.watchdog.ValueType.Count;
import wakeline.watchdog.ValueType.Line;
import wakeline.watchdog.ValueType.Millis;
import wakeline.watchdog.ValueType.Seconds;
import wakeline.watchdog.ValueType.Switch;
import wakeline.watchdog.ValueType.TargetList;
import wakeline.watchdog.ValueType.Timeout;

/** Reads values as people type them, and refuses whatever could mean two things. */
final class ValueParser {
  private static final int MAX_LENGTH = 64;
  private static final String NUMBER = "((?:\\d+(?:[.,]\\d*)?|[.,]\\d+)(?:e[-+]?\\d{1,3})?)";
  private static final Pattern TIME_PART = Pattern.compile(NUMBER + " ?([a-z]*+) ?");
  private static final Pattern COUNT = Pattern.compile(NUMBER + "(?: ?(?:strikes?|times?))?");
  private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern OFF = Pattern.compile("off|never|no|none|false|disabled?");

  private final String advice;
  private final int min;
  private final int max;

  private ValueParser(String kind, ValueType type, int min, int max) {
    this.advice =
        "Enter %s %s %s.".formatted(kind, max == ValueType.UNBOUNDED ? "of" : "from", type.range());
    this.min = min;
    this.max = max;
  }

  static SettingValue parse(ValueType type, String typed) {
    String text =
        Normalizer.normalize(typed, Normalizer.Form.NFKC)
            .replace('−', '-')
            .replaceAll("\\s+", " ")
            .strip()
            .toLowerCase(Locale.ROOT);
    return switch (type) {
      case Switch() -> flag(text);
      case Seconds(int min, int max) ->
          new ValueParser("a time", type, min, max).time(text, "s", false);
      case Timeout(boolean whole) ->
          new ValueParser("a time", type, 0, ValueType.UNBOUNDED)
              .time(OFF.matcher(text).matches() ? "0" : text, "s", whole);
      case Millis(int min, int max) ->
          new ValueParser("a time", type, min, max).time(text, "ms", true);
      case Count(int min, int max) -> new ValueParser("a whole number", type, min, max).count(text);
      case Line() -> line(typed.strip());
      case TargetList() -> TargetListFormat.read(typed);
    };
  }

  private static SettingValue.Text line(String text) {
    if (text.isEmpty() || text.codePoints().anyMatch(Character::isISOControl)) {
      throw new IllegalArgumentException("Enter one line of text.");
    }
    return new SettingValue.Text(text);
  }

  private static Flag flag(String text) {
    return switch (text) {
      case "on", "true", "yes", "y", "1", "enable", "enabled" -> new Flag(true);
      case "off", "false", "no", "n", "0", "disable", "disabled" -> new Flag(false);
      default -> throw new IllegalArgumentException("Enter on or off (true or false).");
    };
  }

  /** Parses a bare number of the given unit, or parts with units, as in {@code 1 min 30 s}. */
  private Amount time(String text, String ownUnit, boolean whole) {
    String digits = unsigned(text);
    Matcher part = TIME_PART.matcher(digits);
    BigDecimal total = BigDecimal.ZERO;
    for (int at = 0; at < digits.length(); at = part.end()) {
      if (!part.region(at, digits.length()).lookingAt()) {
        throw invalid("That is not a time.");
      }
      boolean alone = at == 0 && part.end() == digits.length();
      String unit = alone && part.group(2).isEmpty() ? ownUnit : part.group(2);
      total = total.add(number(part.group(1)).multiply(secondsIn(unit)));
    }
    BigDecimal number = total.divide(secondsIn(ownUnit), MathContext.DECIMAL128);
    if (whole && hasFraction(number)) {
      throw invalid("That is not a whole number of " + ownUnit + ".");
    }
    return inRange(number);
  }

  private BigDecimal secondsIn(String unit) {
    return switch (unit) {
      case "ms" -> new BigDecimal("0.001");
      case "s", "sec", "secs", "second", "seconds" -> BigDecimal.ONE;
      case "m", "min", "mins", "minute", "minutes" -> BigDecimal.valueOf(60);
      case "h", "hr", "hrs", "hour", "hours" -> BigDecimal.valueOf(3600);
      default -> throw invalid("That is not a time.");
    };
  }

  private Amount count(String text) {
    Matcher count = COUNT.matcher(unsigned(text));
    if (!count.matches()) {
      throw invalid("That is not a number.");
    }
    BigDecimal number = number(count.group(1));
    if (hasFraction(number)) {
      throw invalid("That has a fraction.");
    }
    return inRange(number);
  }

  private static boolean hasFraction(BigDecimal number) {
    return number.stripTrailingZeros().scale() > 0;
  }

  private String unsigned(String text) {
    if (text.isEmpty() || text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(advice);
    }
    if (text.matches("-[\\d.,].*")) {
      throw invalid("That is negative.");
    }
    return text.startsWith("+") ? text.substring(1) : text;
  }

  private BigDecimal number(String digits) {
    if (GROUPED.matcher(digits).matches()) {
      int asThousands = Integer.parseInt(digits.replaceAll("[.,]", ""));
      // 1.125 is a fraction, but few would write 1.800 unless they meant 1800.
      if (digits.contains(",") || (digits.endsWith("0") && asThousands <= max)) {
        String asFraction = new Amount(Double.parseDouble(digits.replace(',', '.'))).toString();
        throw invalid(digits + " could mean " + asFraction + " or " + asThousands + ".");
      }
    }
    return new BigDecimal(digits.replace(',', '.'));
  }

  private Amount inRange(BigDecimal number) {
    boolean above = number.compareTo(BigDecimal.valueOf(max)) > 0;
    if (above && max == ValueType.UNBOUNDED) {
      throw invalid("That is above the limit of " + max + ".");
    }
    if (above || number.compareTo(BigDecimal.valueOf(min)) < 0) {
      throw invalid("That is out of range.");
    }
    return new Amount(number.doubleValue());
  }

  private IllegalArgumentException invalid(String reason) {
    return new IllegalArgumentException(reason + " " + advice);
  }
}
