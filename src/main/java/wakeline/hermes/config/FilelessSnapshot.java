package wakeline.hermes.config;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.util.List;
import wakeline.watchdog.ConfigSnapshot;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.Settings;

/**
 * The settings of a Hermes that keeps its config in no file. Its server cannot remove a single key,
 * so a reset saves the default.
 */
record FilelessSnapshot(ConfigStore store, Settings settings, String identity)
    implements ConfigSnapshot {

  @Override
  public void write(List<SettingChange> changes) throws IOException {
    store.merge(
        changes.stream()
            .collect(
                toMap(
                    SettingChange::setting,
                    it -> it.wanted().orElse(it.setting().defaultValue()))));
  }
}
