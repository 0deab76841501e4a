package wakeline.watchdog;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Settings that answer one question together.
 *
 * @param name a word or two for its tab
 * @param forecast computes what a draft would lead to, without side effects
 */
public record SettingsSection(
    String name,
    String title,
    String introduction,
    List<Setting> settings,
    List<Preset> presets,
    Function<SettingsDraft, SettingsForecast> forecast) {

  /** Values that suit one situation. The section's other settings return to their defaults. */
  public record Preset(String name, String help, Map<Setting, SettingValue> values) {
    public SettingValue of(Setting setting) {
      return values.getOrDefault(setting, setting.defaultValue());
    }
  }
}
