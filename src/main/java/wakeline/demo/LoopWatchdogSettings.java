package wakeline.demo;

import static wakeline.demo.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The four loop watchdog keys as Hermes reads them: a bad value is the default, never a bound. */
record LoopWatchdogSettings(boolean enabled, Duration interval, Duration timeout, int maxStrikes) {
  static final LoopWatchdogSettings DEFAULT =
      new LoopWatchdogSettings(true, Duration.ofSeconds(30), Duration.ofSeconds(10), 3);

  private static final String ENABLED = "loop_watchdog";
  private static final String INTERVAL = "loop_watchdog_probe_interval_s";
  private static final String TIMEOUT = "loop_watchdog_probe_timeout_s";
  private static final String STRIKES = "loop_watchdog_max_strikes";
  private static final Set<String> OFF = Set.of("0", "false", "no", "off");

  // What Python's int() and float() take, which is not what Java's parsers take.
  private static final String DIGITS = "\\d++(?:_\\d++)*+";
  private static final Pattern INTEGER = Pattern.compile("[+-]?" + DIGITS);
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(?:D(?:\\.(?:D)?)?|\\.D)(?:[eE][+-]?D)?".replace("D", DIGITS));

  static LoopWatchdogSettings from(JsonNode config) {
    double strikes = Math.floor(number(pick(config, STRIKES), INTEGER));
    return new LoopWatchdogSettings(
        isOn(pick(config, ENABLED)),
        seconds(pick(config, INTERVAL), 3600, DEFAULT.interval),
        seconds(pick(config, TIMEOUT), 600, DEFAULT.timeout),
        strikes >= 1 && strikes <= 1000 ? (int) strikes : DEFAULT.maxStrikes);
  }

  /** The keys as they stand under {@code gateway:}. */
  ObjectNode toConfig() {
    return object(
        ENABLED,
        enabled,
        INTERVAL,
        DemoJson.seconds(interval),
        TIMEOUT,
        DemoJson.seconds(timeout),
        STRIKES,
        maxStrikes);
  }

  /** How soon a lasting freeze can end the gateway: it begins just before a probe. */
  Duration earliest() {
    return latest().minus(interval);
  }

  /** How late it can: it begins just after one. */
  Duration latest() {
    return interval.plus(timeout).multipliedBy(maxStrikes);
  }

  String describe() {
    if (!enabled) {
      return "The watchdog is off, so a frozen gateway stays frozen.";
    }
    return "Interval %s s, timeout %s s, %s %s: a frozen gateway exits after %s to %s s."
        .formatted(
            plain(interval),
            plain(timeout),
            maxStrikes,
            maxStrikes == 1 ? "strike" : "strikes",
            plain(earliest()),
            plain(latest()));
  }

  /** A top-level twin wins by being present, even when its value is useless. */
  private static JsonNode pick(JsonNode config, String key) {
    return config.has(key) ? config.path(key) : config.path("gateway").path(key);
  }

  private static boolean isOn(JsonNode value) {
    return value.isTextual()
        ? !OFF.contains(value.asText().strip().toLowerCase(Locale.ROOT))
        : value.isNull() || value.isMissingNode() || DemoJson.isTruthy(value);
  }

  private static Duration seconds(JsonNode value, int max, Duration fallback) {
    double seconds = number(value, DECIMAL);
    return seconds >= 1 && seconds <= max
        ? Duration.ofMillis(Math.round(seconds * 1000))
        : fallback;
  }

  /** The value as a number, or NaN, which is in no range. */
  private static double number(JsonNode value, Pattern syntax) {
    if (value.isNumber() || value.isBoolean()) {
      return value.asDouble();
    }
    String text = value.asText().strip();
    return syntax.matcher(text).matches() ? Double.parseDouble(text.replace("_", "")) : Double.NaN;
  }

  private static String plain(Duration duration) {
    return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString();
  }
}
