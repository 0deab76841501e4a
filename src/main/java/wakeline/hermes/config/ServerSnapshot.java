package wakeline.hermes.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.io.UserFacingException;
import wakeline.watchdog.ConfigSnapshot;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.file.PartialWriteException;
import wakeline.watchdog.yaml.YamlDocument;

/**
 * A config.yaml that Hermes's server has sent. A save uploads the edited text if the server takes
 * uploads. Otherwise Hermes writes the file anew from its values.
 */
final class ServerSnapshot implements ConfigSnapshot {
  private final ConfigStore store;
  private final YamlDocument file;
  private final Optional<String> uploadPath;
  private final ConfigBackups backups;
  private final Settings settings;

  ServerSnapshot(
      ConfigStore store,
      YamlDocument file,
      Optional<String> uploadPath,
      HermesSettingsReader reader,
      ConfigBackups backups)
      throws IOException {
    this.store = store;
    this.file = file;
    this.uploadPath = uploadPath;
    this.backups = backups;
    String loss =
        "This Hermes can only save by rewriting config.yaml, which may drop its comments. Wakeline keeps a copy in %s."
            .formatted(backups.folder());
    settings = reader.settings("through the gateway", Optional.of(loss).filter(_ -> losesText()));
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
    if (uploadPath.isPresent()) {
      upload(uploadPath.get(), file.text(), file.apply(changes).text());
      return;
    }
    if (losesText()) {
      backups.save(file.text());
    }
    rewrite(changes);
  }

  @Override
  public void restore(ConfigSnapshot later, List<Setting> changed) throws IOException {
    if (uploadPath.isPresent()) {
      upload(uploadPath.get(), later.identity(), file.text());
    } else {
      store.replace(file.asMapping());
    }
  }

  private boolean losesText() {
    return uploadPath.isEmpty() && file.hasComments();
  }

  /** The server empties the file before it writes, so a copy is kept until the file is whole. */
  private void upload(String path, String current, String next) throws IOException {
    if (!holds(current)) {
      throw new UserFacingException(path + " was changed at that very moment. Save again.");
    }
    Path copy = backups.save(current);
    try {
      store.upload(path, next);
    } catch (IOException failed) {
      if (!repair(path, current, next)) {
        throw new PartialWriteException(
            "%s %s may be incomplete. Its earlier text is in %s."
                .formatted(failed.getMessage(), path, copy));
      }
      Files.deleteIfExists(copy);
      throw failed;
    }
    Files.deleteIfExists(copy);
  }

  /** Puts the earlier text back if a write was cut short, and returns whether the file is whole. */
  private boolean repair(String path, String earlier, String next) {
    try {
      String left = ConfigStore.asServed(store.read());
      String wanted = ConfigStore.asServed(next);
      boolean cutShort = wanted.startsWith(left) && !wanted.equals(left);
      if (cutShort && !left.equals(ConfigStore.asServed(earlier))) {
        store.upload(path, earlier);
      }
      return true;
    } catch (IOException unknown) {
      return false;
    }
  }

  private boolean holds(String text) throws IOException {
    return ConfigStore.asServed(store.read()).equals(ConfigStore.asServed(text));
  }

  /**
   * Values are written before aliases are removed, so an interrupted save uncovers no stale value.
   */
  private void rewrite(List<SettingChange> changes) throws IOException {
    Map<Setting, SettingValue> values = new LinkedHashMap<>();
    List<String> removals = new ArrayList<>();
    for (SettingChange change : changes) {
      // A merge would replace a value that stands where this key's section belongs.
      file.find(change.setting().key());
      change.wanted().ifPresent(value -> values.put(change.setting(), value));
      for (String path : change.removals()) {
        if (file.find(path).isPresent()) {
          removals.add(path);
        }
      }
    }
    if (!values.isEmpty()) {
      store.merge(values);
    }
    if (!removals.isEmpty()) {
      YamlDocument edited = values.isEmpty() ? file : new YamlDocument(store.read());
      for (String path : removals) {
        edited = edited.without(path);
      }
      store.replace(edited.asMapping());
    }
  }
}
