package wakeline.watchdog;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The values that a gateway would use if the edits were saved. */
public record SettingsDraft(Settings saved, Map<Setting, SettingValue> edits) {

  public SettingValue of(Setting setting) {
    SettingState state = saved.of(setting);
    return state.isOverridden()
        ? state.effective()
        : edits.getOrDefault(setting, state.effective());
  }

  /** Returns what the values of a section lead to, unless one of them cannot be known. */
  public SettingsForecast forecast(SettingsSection section) {
    return section.settings().stream()
        .map(saved::of)
        .filter(it -> !it.isKnown() && of(it.setting()).equals(it.effective()))
        .findFirst()
        .map(
            it ->
                new SettingsForecast(
                    false,
                    "Wakeline cannot tell what happens, because it does not know the value of %s."
                        .formatted(it.setting().key()),
                    ""))
        .orElseGet(() -> section.forecast().apply(this));
  }

  public boolean isOn(Setting setting) {
    return of(setting).equals(new SettingValue.Flag(true));
  }

  /** The setting must be one that always holds a number. */
  public double number(Setting setting) {
    return ((SettingValue.Amount) of(setting)).number();
  }

  /** The setting must be one that always holds a time. */
  public Duration time(Setting setting) {
    double scale = setting.type() instanceof ValueType.Millis ? 1 : 1000;
    return Duration.ofMillis(Math.round(number(setting) * scale));
  }

  public boolean isIgnored(Setting setting) {
    return saved.of(setting).support() == SettingSupport.TOO_OLD;
  }

  /** Returns a key outside the catalogue, if the editor has supplied it. */
  public Optional<SettingValue> context(String path) {
    return Optional.ofNullable(saved.context().get(path));
  }
}
