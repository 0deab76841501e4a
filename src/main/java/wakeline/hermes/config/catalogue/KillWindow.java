package wakeline.hermes.config.catalogue;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.SettingValue.Amount;
import wakeline.watchdog.SettingValue.Flag;

/** When the loop watchdog ends a gateway, counted from the start of a lasting freeze. */
record KillWindow(Duration earliest, Duration latest) {

  /** Returns the window that these values give, or none if they turn the watchdog off. */
  static Optional<KillWindow> of(Function<Setting, SettingValue> values) {
    if (values.apply(LoopSection.ENABLED).equals(new Flag(false))) {
      return Optional.empty();
    }
    double interval = ((Amount) values.apply(LoopSection.INTERVAL)).number();
    double timeout = ((Amount) values.apply(LoopSection.TIMEOUT)).number();
    double strikes = ((Amount) values.apply(LoopSection.STRIKES)).number();
    // Each cycle sleeps and then probes. A freeze may begin at either end of the first sleep.
    double latest = strikes * (interval + timeout);
    return Optional.of(new KillWindow(duration(latest - interval), duration(latest)));
  }

  /** Returns what these values do to a frozen gateway. */
  static String message(Function<Setting, SettingValue> values) {
    return of(values)
        .map(w -> "A frozen gateway service exits after " + w.span() + ".")
        .orElse(
            "The watchdog is off: a frozen gateway service stays frozen until someone restarts it.");
  }

  private static Duration duration(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  private String span() {
    if (earliest.toHours() >= 3) {
      return span(Duration.ofHours(1), "h");
    }
    return earliest.toMinutes() >= 10
        ? span(Duration.ofMinutes(1), "min")
        : span(Duration.ofSeconds(1), "s");
  }

  /** Rounds outwards, so that the words always contain the real window. */
  private String span(Duration unit, String symbol) {
    return "%s to %s %s"
        .formatted(
            in(unit, earliest, RoundingMode.FLOOR), in(unit, latest, RoundingMode.CEILING), symbol);
  }

  private static String in(Duration unit, Duration time, RoundingMode rounding) {
    return BigDecimal.valueOf(time.toMillis())
        .divide(BigDecimal.valueOf(unit.toMillis()), 1, rounding)
        .stripTrailingZeros()
        .toPlainString();
  }
}
