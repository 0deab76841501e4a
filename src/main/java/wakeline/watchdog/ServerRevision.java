package wakeline.watchdog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** config.yaml as Hermes's server gave it. The server rewrites the whole file at each save. */
final class ServerRevision implements Revision {
  private final ConfigStore store;
  private final ConfigFile file;
  private final Settings settings;

  ServerRevision(ConfigStore store, String text, Interpreter interpreter) throws IOException {
    this.store = store;
    file = new ConfigFile(text);
    settings =
        interpreter.settings(
            file,
            "Edits config.yaml through the gateway.",
            Optional.of("Hermes rewrites config.yaml when it saves, and may drop its comments.")
                .filter(_ -> file.hasComments()));
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public String identity() {
    return file.text();
  }

  /** Values go in before twins come out, so a save cut short never uncovers a stale value. */
  @Override
  public void write(List<Change> changes) throws IOException {
    Map<Setting, Value> values = new LinkedHashMap<>();
    List<String> removals = new ArrayList<>();
    for (Change change : changes) {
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
      ConfigFile edited = values.isEmpty() ? file : new ConfigFile(store.read());
      for (String path : removals) {
        edited = edited.without(path);
      }
      store.replace(edited.asMapping());
    }
  }

  @Override
  public void reinstate(Revision later, List<Setting> changed) throws IOException {
    store.replace(file.asMapping());
  }
}
