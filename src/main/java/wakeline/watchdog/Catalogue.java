package wakeline.watchdog;

import java.util.List;
import java.util.Optional;
import wakeline.watchdog.Value.Amount;
import wakeline.watchdog.Value.Flag;
import wakeline.watchdog.ValueType.Count;
import wakeline.watchdog.ValueType.Seconds;
import wakeline.watchdog.ValueType.Switch;

/**
 * The settings that the form and the command line offer. Hermes publishes no ranges; these are the
 * ones that its {@code gateway/config.py} applies.
 */
public record Catalogue(List<Setting> settings) {
  public static final Setting ENABLED =
      loopKey(
          "loop_watchdog",
          "Loop watchdog",
          "Ends a gateway whose loop is frozen.",
          new Switch(),
          new Flag(true));

  public static final Setting INTERVAL =
      loopKey(
          "loop_watchdog_probe_interval_s",
          "Probe interval",
          "The pause between two probes.",
          new Seconds(1, 3600),
          new Amount(30));

  public static final Setting TIMEOUT =
      loopKey(
          "loop_watchdog_probe_timeout_s",
          "Probe timeout",
          "The time allowed for an answer.",
          new Seconds(1, 600),
          new Amount(10));

  public static final Setting STRIKES =
      loopKey(
          "loop_watchdog_max_strikes",
          "Strikes",
          "Misses in a row that end the gateway.",
          new Count(1, 1000),
          new Amount(3));

  public static final Catalogue HERMES =
      new Catalogue(List.of(ENABLED, INTERVAL, TIMEOUT, STRIKES));

  private static Setting loopKey(
      String name, String label, String help, ValueType type, Value byDefault) {
    return new Setting(
        "gateway." + name, List.of(name), label, help, type, byDefault, "hermes gateway");
  }

  public Optional<Setting> find(String key) {
    return settings.stream().filter(setting -> setting.key().equals(key)).findFirst();
  }
}
