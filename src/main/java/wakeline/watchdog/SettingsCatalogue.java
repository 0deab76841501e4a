package wakeline.watchdog;

import java.util.List;
import java.util.Optional;

/**
 * The settings that the form and the command line offer for one product.
 *
 * @param file the name of the product's config file
 */
public record SettingsCatalogue(String file, List<SettingsSection> sections) {
  public List<Setting> settings() {
    return sections.stream().flatMap(section -> section.settings().stream()).toList();
  }

  /** Returns every dotted path that can hold one of the settings. */
  public List<String> paths() {
    return settings().stream().flatMap(setting -> setting.paths().stream()).toList();
  }

  /** Returns the setting with this key, or else the only one whose key ends in these names. */
  public Optional<Setting> find(String key) {
    List<Setting> ending = settings().stream().filter(s -> s.key().endsWith("." + key)).toList();
    return settings().stream()
        .filter(setting -> setting.key().equals(key))
        .findFirst()
        .or(() -> ending.size() == 1 ? Optional.of(ending.getFirst()) : Optional.empty());
  }

  public SettingsSection sectionOf(Setting setting) {
    return sections.stream()
        .filter(section -> section.settings().contains(setting))
        .findFirst()
        .orElseThrow();
  }
}
