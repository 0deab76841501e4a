package wakeline.watchdog;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.watchdog.Value.Amount;
import wakeline.watchdog.Value.Flag;
import wakeline.watchdog.ValueType.Count;
import wakeline.watchdog.ValueType.Seconds;
import wakeline.watchdog.ValueType.Switch;

/** Reads values as people type them, and refuses whatever could mean two things. */
final class TypedValue {
  private static final int LONGEST = 64;
  private static final String NUMBER = "((?:\\d+(?:[.,]\\d*)?|[.,]\\d+)(?:e[-+]?\\d{1,3})?)";
  private static final Pattern TIME_PART = Pattern.compile(NUMBER + " ?([a-z]*+) ?");
  private static final Pattern COUNT = Pattern.compile(NUMBER + "(?: ?(?:strikes?|times?))?");
  private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  private final String advice;
  private final int min;
  private final int max;

  private TypedValue(String advice, int min, int max) {
    this.advice = advice;
    this.min = min;
    this.max = max;
  }

  static Value parse(ValueType type, String typed) {
    String text =
        Normalizer.normalize(typed, Normalizer.Form.NFKC)
            .replace('−', '-')
            .replaceAll("\\s+", " ")
            .strip()
            .toLowerCase(Locale.ROOT);
    return switch (type) {
      case Switch() -> flag(text);
      case Seconds(int min, int max) ->
          new TypedValue("Enter a time from " + type.range() + ".", min, max).seconds(text);
      case Count(int min, int max) ->
          new TypedValue("Enter a whole number from " + type.range() + ".", min, max).count(text);
    };
  }

  private static Flag flag(String text) {
    return switch (text) {
      case "on", "true", "yes", "y", "1", "enable", "enabled" -> new Flag(true);
      case "off", "false", "no", "n", "0", "disable", "disabled" -> new Flag(false);
      default -> throw new IllegalArgumentException("Enter on or off (true or false).");
    };
  }

  /** A bare number of seconds, or parts that each have a unit, as in {@code 1 min 30 s}. */
  private Amount seconds(String text) {
    String digits = unsigned(text);
    Matcher part = TIME_PART.matcher(digits);
    BigDecimal total = BigDecimal.ZERO;
    for (int at = 0; at < digits.length(); at = part.end()) {
      if (!part.region(at, digits.length()).lookingAt()) {
        throw refusal("That is not a time.");
      }
      boolean alone = at == 0 && part.end() == digits.length();
      String unit = alone && part.group(2).isEmpty() ? "s" : part.group(2);
      total = total.add(number(part.group(1)).multiply(secondsIn(unit)));
    }
    return inRange(total);
  }

  private BigDecimal secondsIn(String unit) {
    return switch (unit) {
      case "ms" -> new BigDecimal("0.001");
      case "s", "sec", "secs", "second", "seconds" -> BigDecimal.ONE;
      case "m", "min", "mins", "minute", "minutes" -> BigDecimal.valueOf(60);
      case "h", "hr", "hrs", "hour", "hours" -> BigDecimal.valueOf(3600);
      default -> throw refusal("That is not a time.");
    };
  }

  private Amount count(String text) {
    Matcher count = COUNT.matcher(unsigned(text));
    if (!count.matches()) {
      throw refusal("That is not a number.");
    }
    BigDecimal number = number(count.group(1));
    if (number.stripTrailingZeros().scale() > 0) {
      throw refusal("That has a fraction.");
    }
    return inRange(number);
  }

  private String unsigned(String text) {
    if (text.isEmpty() || text.length() > LONGEST) {
      throw new IllegalArgumentException(advice);
    }
    if (text.matches("-[\\d.,].*")) {
      throw refusal("That is negative.");
    }
    return text.startsWith("+") ? text.substring(1) : text;
  }

  private BigDecimal number(String digits) {
    if (GROUPED.matcher(digits).matches()) {
      int asThousands = Integer.parseInt(digits.replaceAll("[.,]", ""));
      // 1.125 is a fraction, but few would write 1.800 unless they meant 1800.
      if (digits.contains(",") || (digits.endsWith("0") && asThousands <= max)) {
        String asFraction = new Amount(Double.parseDouble(digits.replace(',', '.'))).toString();
        throw refusal(digits + " could mean " + asFraction + " or " + asThousands + ".");
      }
    }
    return new BigDecimal(digits.replace(',', '.'));
  }

  private Amount inRange(BigDecimal number) {
    if (number.compareTo(BigDecimal.valueOf(min)) < 0
        || number.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw refusal("That is out of range.");
    }
    return new Amount(number.doubleValue());
  }

  private IllegalArgumentException refusal(String why) {
    return new IllegalArgumentException(why + " " + advice);
  }
}
