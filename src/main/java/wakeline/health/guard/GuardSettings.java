package wakeline.health.guard;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import wakeline.watchdog.Value;

/**
 * What a guard checks, and what it may do.
 *
 * @param restart whether it may restart the gateway
 * @param numbers those that are not the usual ones
 * @param port one on the gateway's machine that the gateway itself must accept on
 */
public record GuardSettings(
    boolean restart, Map<Knob, Double> numbers, OptionalInt port, List<ExtraTarget> targets) {
  public static final GuardSettings USUAL =
      new GuardSettings(false, Map.of(), OptionalInt.empty(), List.of());

  public GuardSettings {
    numbers =
        numbers.entrySet().stream()
            .filter(it -> it.getValue() != it.getKey().usual())
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    targets = List.copyOf(targets);
  }

  public Duration time(Knob knob) {
    return Duration.ofMillis(Math.round(number(knob) * 1000));
  }

  public int count(Knob knob) {
    return (int) number(knob);
  }

  /** What {@link Knob#parse} reads back. */
  public String text(Knob knob) {
    return new Value.Amount(number(knob)).toString();
  }

  private double number(Knob knob) {
    return numbers.getOrDefault(knob, (double) knob.usual());
  }
}
