package wakeline.hermes.config;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import wakeline.hermes.config.catalogue.LoopSection;
import wakeline.watchdog.ConfigSnapshot;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingSupport;
import wakeline.watchdog.Settings;

/** Hermes's settings, each from the config.yaml of the home that counts for it. */
final class CompositeSnapshot implements ConfigSnapshot {
  private static final String VERSION_UNKNOWN =
      " The file alone does not tell whether this Hermes is new enough for each setting.";

  private final Map<Setting, ConfigSnapshot> files;
  private final Settings settings;

  /**
   * Joins the files.
   *
   * @param files the one that counts for each setting, in the catalogue's order
   * @param notes sentences on why a setting is in its file, where that is not obvious
   */
  CompositeSnapshot(Map<Setting, ConfigSnapshot> files, Map<Setting, String> notes) {
    this.files = files;
    List<Settings> parts = parts().stream().map(ConfigSnapshot::settings).toList();
    boolean versionUnknown =
        parts.getFirst().of(LoopSection.ENABLED).support() == SettingSupport.UNKNOWN;
    settings =
        new Settings(
            files.keySet().stream()
                .map(
                    it ->
                        fileOf(it).settings().of(it).withCaveat(Optional.ofNullable(notes.get(it))))
                .toList(),
            parts.stream().map(Settings::source).distinct().collect(joining(" "))
                + (versionUnknown ? VERSION_UNKNOWN : ""),
            Optional.empty(),
            Map.of(),
            parts.stream().flatMap(it -> it.loss().stream()).findFirst(),
            fileOf(LoopSection.ENABLED).settings().changedSinceStart());
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public String identity() {
    return parts().stream().map(ConfigSnapshot::identity).collect(joining("\0"));
  }

  @Override
  public void write(List<SettingChange> changes) throws IOException {
    for (ConfigSnapshot part : parts()) {
      List<SettingChange> own =
          changes.stream().filter(it -> fileOf(it.setting()).equals(part)).toList();
      if (!own.isEmpty()) {
        part.write(own);
      }
    }
  }

  @Override
  public void restore(ConfigSnapshot later, List<Setting> changed) throws IOException {
    for (ConfigSnapshot part : parts()) {
      List<Setting> own = changed.stream().filter(it -> fileOf(it).equals(part)).toList();
      if (!own.isEmpty()) {
        part.restore(((CompositeSnapshot) later).fileOf(own.getFirst()), own);
      }
    }
  }

  private ConfigSnapshot fileOf(Setting setting) {
    return Objects.requireNonNull(files.get(setting));
  }

  private List<ConfigSnapshot> parts() {
    return files.values().stream().distinct().toList();
  }
}
