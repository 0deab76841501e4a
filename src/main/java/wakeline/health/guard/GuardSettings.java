package wakeline.health.guard;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import wakeline.watchdog.SettingValue;

/**
 * What a guard checks, and what it may do.
 *
 * @param restart whether it may restart the gateway
 * @param overrides the values that differ from their defaults
 * @param port a port on the gateway's machine that the gateway itself must accept on
 */
public record GuardSettings(
    boolean restart,
    Map<GuardParameter, Double> overrides,
    OptionalInt port,
    List<ExtraTarget> targets) {
  public static final GuardSettings DEFAULT =
      new GuardSettings(false, Map.of(), OptionalInt.empty(), List.of());

  public GuardSettings {
    overrides =
        overrides.entrySet().stream()
            .filter(it -> it.getValue() != it.getKey().defaultValue())
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    targets = List.copyOf(targets);
  }

  public Duration time(GuardParameter parameter) {
    return Duration.ofMillis(Math.round(number(parameter) * 1000));
  }

  int count(GuardParameter parameter) {
    return (int) number(parameter);
  }

  /** Returns text that {@link GuardParameter#parse} reads back. */
  public String text(GuardParameter parameter) {
    return new SettingValue.Amount(number(parameter)).toString();
  }

  private double number(GuardParameter parameter) {
    return overrides.getOrDefault(parameter, (double) parameter.defaultValue());
  }
}
