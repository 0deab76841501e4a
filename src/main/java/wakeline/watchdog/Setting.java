package wakeline.watchdog;

import java.util.ArrayList;
import java.util.List;

/**
 * One key of the gateway's config.
 *
 * @param key the dotted path at which the value belongs
 * @param aliases other dotted paths that the gateway reads first, and that win by being present
 * @param defaultValue {@link SettingValue.None} if there is none
 */
public record Setting(
    String key,
    List<String> aliases,
    String label,
    String help,
    ValueType type,
    SettingValue defaultValue,
    TakesEffect takesEffect) {

  /** Creates a setting with no alias. */
  public Setting(
      String key,
      String label,
      String help,
      ValueType type,
      SettingValue defaultValue,
      TakesEffect takesEffect) {
    this(key, List.of(), label, help, type, defaultValue, takesEffect);
  }

  /** Parses as {@link ValueType#parse} does, but a setting with no default may be left blank. */
  public SettingValue parse(String typed) {
    return typed.isBlank() && defaultValue instanceof SettingValue.None
        ? defaultValue
        : type.parse(typed);
  }

  /** Returns every path that can hold this setting, the strongest first. */
  public List<String> paths() {
    var paths = new ArrayList<>(aliases);
    paths.add(key);
    return paths;
  }
}
