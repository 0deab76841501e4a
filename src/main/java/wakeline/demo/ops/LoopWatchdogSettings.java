package wakeline.demo.ops;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import wakeline.demo.wire.DemoJson;

/** Reads the four loop watchdog keys as Hermes does: a bad value gives the default, not a bound. */
public record LoopWatchdogSettings(
    boolean enabled, Duration interval, Duration timeout, int maxStrikes) {
  static final LoopWatchdogSettings DEFAULT =
      new LoopWatchdogSettings(true, Duration.ofSeconds(30), Duration.ofSeconds(10), 3);

  private static final String ENABLED = "loop_watchdog";
  private static final String INTERVAL = "loop_watchdog_probe_interval_s";
  private static final String TIMEOUT = "loop_watchdog_probe_timeout_s";
  private static final String STRIKES = "loop_watchdog_max_strikes";
  private static final Set<String> OFF = Set.of("0", "false", "no", "off");

  // These match what Python's int() and float() accept, which differs from Java's parsers.
  private static final String DIGITS = "\\d++(?:_\\d++)*+";
  private static final Pattern INTEGER = Pattern.compile("[+-]?" + DIGITS);
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(?:D(?:\\.(?:D)?)?|\\.D)(?:[eE][+-]?D)?".replace("D", DIGITS));

  public static LoopWatchdogSettings from(JsonNode config) {
    double strikes = Math.floor(number(pick(config, STRIKES), INTEGER));
    return new LoopWatchdogSettings(
        isOn(pick(config, ENABLED)),
        seconds(pick(config, INTERVAL), 3600, DEFAULT.interval),
        seconds(pick(config, TIMEOUT), 600, DEFAULT.timeout),
        strikes >= 1 && strikes <= 1000 ? (int) strikes : DEFAULT.maxStrikes);
  }

  /** Returns the keys of the {@code gateway:} section. */
  ObjectNode toConfig() {
    return object(ENABLED, enabled, INTERVAL, DemoJson.seconds(interval))
        .put(TIMEOUT, DemoJson.seconds(timeout))
        .put(STRIKES, maxStrikes);
  }

  /** Returns the time to the exit if a freeze begins just before a probe. */
  Duration earliest() {
    return latest().minus(interval);
  }

  /** Returns the time to the exit if a freeze begins just after a probe. */
  Duration latest() {
    return interval.plus(timeout).multipliedBy(maxStrikes);
  }

  public String describe() {
    if (!enabled) {
      return "The watchdog is off, so a frozen gateway service stays frozen.";
    }
    return "If it freezes, its watchdog ends it after %s to %s s."
        .formatted(plain(earliest()), plain(latest()));
  }

  /** A top-level key of the same name wins, even when its value is invalid. */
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

  /** Returns the value as a number, or else NaN, which is in no range. */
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
