package wakeline.watchdog;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import wakeline.watchdog.SaveReport.Outcome;
import wakeline.watchdog.SaveReport.Receipt;
import wakeline.watchdog.file.PartialWriteException;

/** One write to a config, between a fresh reading before it and another after it. */
final class Save {
  private static final String NOT_KEPT =
      "The gateway accepted the change and did not keep it; an administrator may manage it.";

  private final SettingsEditor editor;
  private final Revision fresh;
  private final Settings before;

  private interface Write {
    void run() throws IOException;
  }

  /** The config after a write, and what to blame if it lacks the change. */
  private record ReadBack(Revision revision, String cause) {}

  private Save(SettingsEditor editor, Revision fresh) {
    this.editor = editor;
    this.fresh = fresh;
    before = fresh.settings();
  }

  static Save begin(SettingsEditor editor) throws IOException {
    try {
      return new Save(editor, editor.open());
    } catch (IOException e) {
      throw new IOException("Nothing was saved. " + e.getMessage(), e);
    }
  }

  SaveReport writeAsAnnounced(List<Change> changes, Settings shown) throws IOException {
    Optional<String> news =
        before
            .announcement()
            .filter(_ -> !before.announcement().equals(shown.announcement()))
            .or(() -> before.loss().filter(_ -> !before.loss().equals(shown.loss())));
    return news.isEmpty()
        ? write(changes)
        : conflict(changes)
            .orElseGet(
                () -> stopped("Nothing was saved yet. " + news.get() + " Save again to go ahead."));
  }

  SaveReport write(List<Change> changes) throws IOException {
    Optional<SaveReport> conflict = conflict(changes);
    if (conflict.isPresent()) {
      return conflict.get();
    }
    List<Change> due = changes.stream().filter(change -> !change.isMadeIn(before)).toList();
    return due.isEmpty()
        ? unchanged(settingsOf(changes), before)
        : report(due, perform(() -> fresh.write(due)));
  }

  SaveReport undo(Receipt receipt) throws IOException {
    if (!fresh.identity().equals(receipt.after().identity())) {
      return stopped(
          "Nothing was undone, because %s has changed since that save."
              .formatted(editor.catalogue().file()));
    }
    ReadBack result = perform(() -> receipt.before().reinstate(fresh, receipt.changed()));
    Settings after = result.revision().settings();
    Settings wanted = receipt.before().settings();
    String standing = standing(receipt.changed(), after);
    return receipt.changed().stream().allMatch(s -> wanted.of(s).isWrittenLike(after.of(s)))
        ? written(Outcome.SAVED, "Undone: " + standing + ".", result)
        : written(Outcome.NOT_SAVED, "Not undone: " + standing + ". " + result.cause(), result);
  }

  private Optional<SaveReport> conflict(List<Change> changes) {
    List<Setting> overtaken =
        changes.stream()
            .filter(c -> !c.isMadeIn(before) && !c.seen().isWrittenLike(before.of(c.setting())))
            .map(Change::setting)
            .toList();
    return overtaken.isEmpty()
        ? Optional.empty()
        : Optional.of(
            stopped(
                "Nothing was saved, because %s was changed meanwhile: %s. Save again to overwrite that."
                    .formatted(editor.catalogue().file(), standing(overtaken, before))));
  }

  private SaveReport stopped(String sentence) {
    return new SaveReport(Outcome.CONFLICT, sentence, before);
  }

  private ReadBack perform(Write write) throws IOException {
    Optional<String> failure = Optional.empty();
    try {
      write.run();
    } catch (PartialWriteException e) {
      // What is left of the file may well parse and hold the change, so reading it proves nothing.
      throw e;
    } catch (IOException e) {
      // A write whose answer was lost may still have happened, so the file decides.
      failure = Optional.of(String.valueOf(e.getMessage()));
    }
    try {
      return new ReadBack(editor.open(), failure.orElse(NOT_KEPT));
    } catch (IOException e) {
      throw new IOException(
          "The change may or may not be saved: the file could not be read back. "
              + failure.filter(it -> !it.equals(e.getMessage())).map(it -> it + " ").orElse("")
              + e.getMessage(),
          e);
    }
  }

  private SaveReport report(List<Change> changes, ReadBack result) {
    Settings after = result.revision().settings();
    List<Setting> settings = settingsOf(changes);
    List<Setting> missing = settingsOf(changes.stream().filter(c -> !c.holdsIn(after)).toList());
    if (!missing.isEmpty()) {
      String verdict = missing.size() == changes.size() ? "Not saved" : "Only partly saved";
      return written(
          Outcome.NOT_SAVED,
          "%s: %s. %s".formatted(verdict, standing(missing, after), result.cause()),
          result);
    }
    if (changedIn(after).isEmpty()) {
      return unchanged(settings, after);
    }
    Optional<String> overridden = overridden(settings, after);
    if (overridden.isPresent()) {
      return written(Outcome.OVERRIDDEN, "Saved in the file. " + overridden.get(), result);
    }
    List<Setting> used = settings.stream().filter(s -> !after.of(s).support().isInDoubt()).toList();
    return after
        .supportWarning(settings)
        .map(why -> written(Outcome.SAVED_BUT_IGNORED, saved(used) + " " + why, result))
        .orElseGet(() -> written(Outcome.SAVED, saved(used), result));
  }

  private static String saved(List<Setting> used) {
    List<TakesEffect> effects = used.stream().map(Setting::takesEffect).distinct().toList();
    String steps =
        effects.stream()
            .map(TakesEffect::step)
            .filter(s -> !s.isEmpty())
            .collect(joining(", and "));
    if (!steps.isEmpty()) {
      return "Saved, but not in force until you " + steps + ".";
    }
    return effects.isEmpty() ? "Saved." : "Saved. It applies " + effects.getFirst().when() + ".";
  }

  private SaveReport written(Outcome outcome, String sentence, ReadBack result) {
    Settings after = result.revision().settings();
    return new SaveReport(
        outcome,
        sentence,
        after,
        Optional.of(new Receipt(fresh, result.revision(), changedIn(after)))
            .filter(receipt -> !receipt.changed().isEmpty()));
  }

  private List<Setting> changedIn(Settings after) {
    return editor.catalogue().settings().stream()
        .filter(setting -> !before.of(setting).isWrittenLike(after.of(setting)))
        .toList();
  }

  private static SaveReport unchanged(List<Setting> settings, Settings now) {
    Optional<String> overridden = overridden(settings, now);
    String warning = overridden.or(() -> now.supportWarning(settings)).orElse("");
    String sentence = "Nothing to change: " + standing(settings, now) + ". " + warning;
    return new SaveReport(
        overridden.isPresent() ? Outcome.OVERRIDDEN : Outcome.UNCHANGED, sentence.strip(), now);
  }

  private static Optional<String> overridden(List<Setting> settings, Settings now) {
    return settings.stream()
        .map(now::of)
        .filter(SettingState::isOverridden)
        .map(
            it ->
                "The file's %s has no effect. %s"
                    .formatted(it.setting().key(), it.discrepancy().orElseThrow()))
        .reduce((first, second) -> first + " " + second);
  }

  private static List<Setting> settingsOf(List<Change> changes) {
    return changes.stream().map(Change::setting).toList();
  }

  private static String standing(List<Setting> settings, Settings now) {
    return settings.stream()
        .map(setting -> setting.key() + " is " + now.of(setting).inFile())
        .collect(joining("; "));
  }
}
