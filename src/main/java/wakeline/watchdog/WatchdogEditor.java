package wakeline.watchdog;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.watchdog.ConfigStore.Support;
import wakeline.watchdog.SaveReport.Outcome;

/**
 * Reads and saves one gateway's watchdog settings. It keeps no state. Its calls block, and the
 * message of each {@link IOException} is a sentence for the user.
 */
public final class WatchdogEditor {
  private final ConfigStore store;
  private final Catalogue catalogue = Catalogue.HERMES;

  public WatchdogEditor(ConfigStore store) {
    this.store = store;
  }

  public Catalogue catalogue() {
    return catalogue;
  }

  public Settings read() throws IOException {
    Map<Setting, Support> support = store.support(catalogue.settings());
    return interpret(new ConfigFile(store.read()), support);
  }

  /**
   * Reads the file again, writes what differs, and reads it back.
   *
   * @throws IOException if nothing was written, or if the result cannot be read; it says which
   */
  public SaveReport save(List<Change> changes) throws IOException {
    Map<Setting, Support> support;
    ConfigFile file;
    Settings before;
    try {
      support = store.support(catalogue.settings());
      file = new ConfigFile(store.read());
      before = interpret(file, support);
    } catch (IOException e) {
      throw new IOException("Nothing was saved. " + e.getMessage(), e);
    }
    List<Change> due = changes.stream().filter(change -> !change.isMadeIn(before)).toList();
    List<Change> overtaken =
        due.stream().filter(c -> !c.seen().isWrittenLike(before.of(c.setting()))).toList();
    if (!overtaken.isEmpty()) {
      String sentence =
          "Nothing was saved, because config.yaml was changed meanwhile: %s. Save again to overwrite that."
              .formatted(standing(overtaken, before));
      return new SaveReport(Outcome.CONFLICT, sentence, before);
    }
    if (due.isEmpty()) {
      return unchanged(changes, before);
    }

    String cause =
        "Hermes accepted the change and did not keep it; an administrator may manage it.";
    try {
      write(due, file);
    } catch (IOException e) {
      // A write whose answer was lost may still have happened, so the file decides.
      cause = String.valueOf(e.getMessage());
    }
    try {
      return report(due, before, interpret(new ConfigFile(store.read()), support), cause);
    } catch (IOException e) {
      throw new IOException(
          "The change may or may not be saved: the file could not be read back. " + e.getMessage(),
          e);
    }
  }

  /** Values go in before twins come out, so a save cut short never uncovers a stale value. */
  private void write(List<Change> changes, ConfigFile fresh) throws IOException {
    Map<Setting, Value> values = new LinkedHashMap<>();
    List<String> removals = new ArrayList<>();
    for (Change change : changes) {
      Setting setting = change.setting();
      change.wanted().ifPresent(value -> values.put(setting, value));
      for (String path : change.wanted().isPresent() ? setting.twins() : setting.paths()) {
        if (fresh.find(path).isPresent()) {
          removals.add(path);
        }
      }
    }
    if (!values.isEmpty()) {
      store.merge(values);
    }
    if (!removals.isEmpty()) {
      ConfigFile file = values.isEmpty() ? fresh : new ConfigFile(store.read());
      for (String path : removals) {
        file = file.without(path);
      }
      store.replace(file.text());
    }
  }

  private static SaveReport report(
      List<Change> changes, Settings before, Settings after, String causeOfFailure) {
    List<Change> missing = changes.stream().filter(change -> !change.holdsIn(after)).toList();
    if (!missing.isEmpty()) {
      String sentence =
          "%s: %s. %s"
              .formatted(
                  missing.size() == changes.size() ? "Not saved" : "Only partly saved",
                  standing(missing, after),
                  causeOfFailure);
      return new SaveReport(Outcome.NOT_SAVED, sentence, after);
    }
    List<Setting> settings = changes.stream().map(Change::setting).toList();
    if (settings.stream().allMatch(s -> before.of(s).isWrittenLike(after.of(s)))) {
      return unchanged(changes, after);
    }
    Optional<String> ignored = after.supportWarning(settings);
    if (ignored.isPresent()) {
      return new SaveReport(Outcome.SAVED_BUT_IGNORED, "Saved. " + ignored.get(), after);
    }
    String processes =
        settings.stream().map(s -> "“" + s.process() + "”").distinct().collect(joining(" and "));
    return new SaveReport(
        Outcome.SAVED, "Saved, but not in force until you restart " + processes + ".", after);
  }

  private static SaveReport unchanged(List<Change> changes, Settings settings) {
    String warning =
        settings.supportWarning(changes.stream().map(Change::setting).toList()).orElse("");
    String sentence = "Nothing to change: " + standing(changes, settings) + ". " + warning;
    return new SaveReport(Outcome.UNCHANGED, sentence.strip(), settings);
  }

  private static String standing(List<Change> changes, Settings settings) {
    return changes.stream()
        .map(change -> change.setting().key() + " is " + settings.of(change.setting()).inFile())
        .collect(joining("; "));
  }

  private Settings interpret(ConfigFile file, Map<Setting, Support> support) throws IOException {
    List<SettingState> states = new ArrayList<>();
    for (Setting setting : catalogue.settings()) {
      states.add(
          new SettingState(setting, support.getOrDefault(setting, Support.TOO_OLD), file, store));
    }
    return new Settings(List.copyOf(states), file.hasComments());
  }
}
