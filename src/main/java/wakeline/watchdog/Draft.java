package wakeline.watchdog;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import wakeline.watchdog.ConfigStore.Support;

/** The values that a gateway would use if the edits were saved. */
public record Draft(Settings saved, Map<Setting, Value> edits) {

  public Value of(Setting setting) {
    return edits.getOrDefault(setting, saved.of(setting).effective());
  }

  public boolean isOn(Setting setting) {
    return of(setting).equals(new Value.Flag(true));
  }

  /** For a setting that always holds a number. */
  public double number(Setting setting) {
    return ((Value.Amount) of(setting)).number();
  }

  /** For a setting that always holds a time. */
  public Duration time(Setting setting) {
    double scale = setting.type() instanceof ValueType.Millis ? 1 : 1000;
    return Duration.ofMillis(Math.round(number(setting) * scale));
  }

  public boolean isIgnored(Setting setting) {
    return saved.of(setting).support() == Support.TOO_OLD;
  }

  /** A key outside the catalogue, if the editor has supplied it. */
  public Optional<Value> context(String path) {
    return Optional.ofNullable(saved.context().get(path));
  }
}
