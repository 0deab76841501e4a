package wakeline.hermes.config;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import wakeline.watchdog.ConfigSnapshot;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.Settings;
import wakeline.watchdog.file.TextFile;
import wakeline.watchdog.yaml.YamlDocument;

/** A config.yaml that was read on its own machine. A save changes only the bytes of its keys. */
final class FileSnapshot implements ConfigSnapshot {
  private final TextFile textFile;
  private final Optional<String> text;
  private final YamlDocument file;
  private final Settings settings;

  FileSnapshot(
      TextFile textFile, Optional<String> text, YamlDocument file, HermesSettingsReader reader)
      throws IOException {
    this.textFile = textFile;
    this.text = text;
    this.file = file;
    settings = reader.settings("in place", Optional.empty());
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public String identity() {
    return file.text();
  }

  @Override
  public void write(List<SettingChange> changes) throws IOException {
    textFile.compareAndWrite(text, Optional.of(file.apply(changes).text()));
  }

  @Override
  public void restore(ConfigSnapshot later, List<Setting> changed) throws IOException {
    textFile.compareAndWrite(Optional.of(later.identity()), text);
  }
}
