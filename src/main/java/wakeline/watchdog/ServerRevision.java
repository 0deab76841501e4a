package wakeline.watchdog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.watchdog.file.PartialWriteException;

/**
 * config.yaml as Hermes's server gave it. A save uploads the edited text if the server takes
 * uploads. Otherwise Hermes writes the file anew from its values.
 */
final class ServerRevision implements Revision {
  private final ConfigStore store;
  private final ConfigFile file;
  private final Optional<String> uploadPath;
  private final ConfigCopies copies;
  private final Settings settings;

  ServerRevision(
      ConfigStore store,
      ConfigFile file,
      Optional<String> uploadPath,
      Interpreter interpreter,
      ConfigCopies copies)
      throws IOException {
    this.store = store;
    this.file = file;
    this.uploadPath = uploadPath;
    this.copies = copies;
    String loss =
        "This Hermes can only save by rewriting config.yaml, which may drop its comments. Wakeline keeps a copy in %s."
            .formatted(copies.folder());
    settings =
        interpreter.settings("through the gateway", Optional.of(loss).filter(_ -> losesText()));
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
  public void write(List<Change> changes) throws IOException {
    if (uploadPath.isPresent()) {
      upload(uploadPath.get(), file.text(), file.after(changes).text());
      return;
    }
    if (losesText()) {
      copies.keep(file.text());
    }
    rewrite(changes);
  }

  @Override
  public void reinstate(Revision later, List<Setting> changed) throws IOException {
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
      throw new IOException(path + " was changed at that very moment. Save again.");
    }
    Path copy = copies.keep(current);
    try {
      store.upload(path, next);
    } catch (IOException failed) {
      if (!mend(path, current, next)) {
        throw new PartialWriteException(
            "%s %s may be incomplete. Its earlier text is in %s."
                .formatted(failed.getMessage(), path, copy));
      }
      Files.deleteIfExists(copy);
      throw failed;
    }
    Files.deleteIfExists(copy);
  }

  /** Puts the earlier text back if a write was cut short, and tells whether the file is whole. */
  private boolean mend(String path, String earlier, String next) {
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

  /** Values go in before twins come out, so a save cut short never uncovers a stale value. */
  private void rewrite(List<Change> changes) throws IOException {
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
}
