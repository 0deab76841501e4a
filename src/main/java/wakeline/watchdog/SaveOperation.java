package wakeline.watchdog;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import wakeline.io.Errors;
import wakeline.io.UserFacingException;
import wakeline.watchdog.SaveResult.Receipt;
import wakeline.watchdog.SaveResult.Status;
import wakeline.watchdog.file.PartialWriteException;

/** One write to a config, between a fresh reading before it and another after it. */
final class SaveOperation {
  private static final String NOT_KEPT =
      "The gateway accepted the change and did not keep it; an administrator may manage it.";

  private final SettingsEditor editor;
  private final ConfigSnapshot fresh;
  private final Settings before;

  private interface Write {
    void run() throws IOException;
  }

  /** The config after a write, with the cause to report if it lacks the change. */
  private record ReadBack(ConfigSnapshot snapshot, String cause) {}

  private SaveOperation(SettingsEditor editor, ConfigSnapshot fresh) {
    this.editor = editor;
    this.fresh = fresh;
    before = fresh.settings();
  }

  static SaveOperation begin(SettingsEditor editor) throws IOException {
    try {
      return new SaveOperation(editor, editor.open());
    } catch (IOException e) {
      throw new UserFacingException("Nothing was saved. " + e.getMessage(), e);
    }
  }

  SaveResult writeAsAnnounced(List<SettingChange> changes, Settings shown) throws IOException {
    Optional<String> notice =
        before
            .announcement()
            .filter(_ -> !before.announcement().equals(shown.announcement()))
            .or(() -> before.loss().filter(_ -> !before.loss().equals(shown.loss())));
    return notice.isEmpty()
        ? write(changes)
        : conflict(changes)
            .orElseGet(
                () ->
                    conflictResult(
                        "Nothing was saved yet. " + notice.get() + " Save again to go ahead."));
  }

  SaveResult write(List<SettingChange> changes) throws IOException {
    Optional<SaveResult> conflict = conflict(changes);
    if (conflict.isPresent()) {
      return conflict.get();
    }
    List<SettingChange> needed =
        changes.stream().filter(change -> !change.isAppliedIn(before)).toList();
    return needed.isEmpty()
        ? unchanged(settingsOf(changes), before)
        : result(needed, perform(() -> fresh.write(needed)));
  }

  SaveResult undo(Receipt receipt) throws IOException {
    if (!fresh.identity().equals(receipt.after().identity())) {
      return conflictResult(
          "Nothing was undone, because %s has changed since that save."
              .formatted(editor.catalogue().file()));
    }
    ReadBack result = perform(() -> receipt.before().restore(fresh, receipt.changed()));
    Settings after = result.snapshot().settings();
    Settings wanted = receipt.before().settings();
    String describe = describe(receipt.changed(), after);
    return receipt.changed().stream().allMatch(s -> wanted.of(s).isWrittenLike(after.of(s)))
        ? written(Status.SAVED, "Your save was undone: " + describe + ".", result)
        : written(
            Status.NOT_SAVED,
            "Your save was not undone: " + describe + ". " + result.cause(),
            result);
  }

  private Optional<SaveResult> conflict(List<SettingChange> changes) {
    List<Setting> conflicting =
        changes.stream()
            .filter(c -> !c.isAppliedIn(before) && !c.seen().isWrittenLike(before.of(c.setting())))
            .map(SettingChange::setting)
            .toList();
    return conflicting.isEmpty()
        ? Optional.empty()
        : Optional.of(
            conflictResult(
                "Nothing was saved, because %s was changed meanwhile: %s. Save again to overwrite that."
                    .formatted(editor.catalogue().file(), describe(conflicting, before))));
  }

  private SaveResult conflictResult(String message) {
    return new SaveResult(Status.CONFLICT, message, before);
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
      failure = Optional.of(Errors.message(e));
    }
    try {
      return new ReadBack(editor.open(), failure.orElse(NOT_KEPT));
    } catch (IOException e) {
      throw new UserFacingException(
          "The change may or may not be saved: the file could not be read back. "
              + failure.filter(it -> !it.equals(e.getMessage())).map(it -> it + " ").orElse("")
              + e.getMessage(),
          e);
    }
  }

  private SaveResult result(List<SettingChange> changes, ReadBack result) {
    Settings after = result.snapshot().settings();
    List<Setting> settings = settingsOf(changes);
    List<Setting> missing = settingsOf(changes.stream().filter(c -> !c.holdsIn(after)).toList());
    if (!missing.isEmpty()) {
      String heading = missing.size() == changes.size() ? "Not saved" : "Only partly saved";
      return written(
          Status.NOT_SAVED,
          "%s: %s. %s".formatted(heading, describe(missing, after), result.cause()),
          result);
    }
    if (changedIn(after).isEmpty()) {
      return unchanged(settings, after);
    }
    Optional<String> overridden = overridden(settings, after);
    if (overridden.isPresent()) {
      return written(Status.OVERRIDDEN, "Saved in the file. " + overridden.get(), result);
    }
    List<Setting> used = settings.stream().filter(s -> !after.of(s).support().isInDoubt()).toList();
    return after
        .supportWarning(settings)
        .map(reason -> written(Status.SAVED_BUT_IGNORED, saved(used) + " " + reason, result))
        .orElseGet(() -> written(Status.SAVED, saved(used), result));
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

  private SaveResult written(Status status, String message, ReadBack result) {
    Settings after = result.snapshot().settings();
    return new SaveResult(
        status,
        message,
        after,
        Optional.of(new Receipt(fresh, result.snapshot(), changedIn(after)))
            .filter(receipt -> !receipt.changed().isEmpty()));
  }

  private List<Setting> changedIn(Settings after) {
    return editor.catalogue().settings().stream()
        .filter(setting -> !before.of(setting).isWrittenLike(after.of(setting)))
        .toList();
  }

  private static SaveResult unchanged(List<Setting> settings, Settings now) {
    Optional<String> overridden = overridden(settings, now);
    String warning = overridden.or(() -> now.supportWarning(settings)).orElse("");
    String message = "Nothing to change: " + describe(settings, now) + ". " + warning;
    return new SaveResult(
        overridden.isPresent() ? Status.OVERRIDDEN : Status.UNCHANGED, message.strip(), now);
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

  private static List<Setting> settingsOf(List<SettingChange> changes) {
    return changes.stream().map(SettingChange::setting).toList();
  }

  private static String describe(List<Setting> settings, Settings now) {
    return settings.stream()
        .map(setting -> setting.key() + " is " + now.of(setting).inFile())
        .collect(joining("; "));
  }
}
