package wakeline.ui.watchdog;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.SaveResult.Receipt;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsCatalogue;
import wakeline.watchdog.SettingsDraft;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.pending.SettingsDraftStore;

/**
 * Holds the Watchdog pane's edits and status. Only a save and an undo write, and neither is queued.
 */
public final class WatchdogViewModel {
  private final SettingsEditor editor;
  private final EditorCalls calls;
  private final List<SectionViewModel> sections;
  private final List<SettingViewModel> drafts;
  private final DraftAutosave autosave;

  private final ObjectProperty<@Nullable Settings> settings = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> readError = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> result = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> caution = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Receipt> undoable = new SimpleObjectProperty<>();
  private final ObjectProperty<List<String>> diff = new SimpleObjectProperty<>(List.of());
  private final StringProperty status = new SimpleStringProperty();
  private final BooleanProperty saving = new SimpleBooleanProperty();
  private final BooleanProperty edited = new SimpleBooleanProperty();
  private final BooleanProperty resettable = new SimpleBooleanProperty();
  private final BooleanProperty savable = new SimpleBooleanProperty();

  private boolean refreshAfterSave;

  /** This is true once the user has been warned of what a save would drop from the file. */
  private boolean lossShown;

  public WatchdogViewModel(
      SettingsEditor editor, SettingsDraftStore draftStore, Executor background, FxBridge bridge) {
    this.editor = editor;
    calls = new EditorCalls(background, bridge);
    sections =
        catalogue().sections().stream().map(s -> new SectionViewModel(s, this::update)).toList();
    drafts = sections.stream().flatMap(section -> section.drafts().stream()).toList();
    autosave =
        new DraftAutosave(drafts, draftStore, bridge, message -> result.set(Notice.bad(message)));
    update();
    autosave.restore();
  }

  /** Reads the gateway's file again. An unsaved draft stays as it is. */
  void refresh() {
    if (saving.get()) {
      refreshAfterSave = true;
    } else {
      calls.call(editor::read, this::show, this::showReadError);
    }
  }

  void save() {
    Settings shown = settings.get();
    if (savable.get() && shown != null) {
      if (shown.loss().isPresent() && !lossShown) {
        lossShown = true;
        result.set(
            Notice.warn(
                "Nothing was saved yet. " + shown.loss().get() + " Save again to go ahead."));
        return;
      }
      List<SettingChange> changes = changes();
      write(() -> editor.save(changes, shown), saved -> undoable.set(saved.receipt().orElse(null)));
    }
  }

  void undo() {
    Receipt receipt = undoable.get();
    if (receipt != null && !saving.get()) {
      write(() -> editor.undo(receipt), _ -> undoable.set(null));
    }
  }

  /** "Not in force until you restart" must not outlast the restart. */
  void noRestartIsDue() {
    if (result.get() instanceof Notice(Tone tone, _) && tone == Tone.GOOD && canUndo().get()) {
      result.set(new Notice(tone, "Saved."));
    }
  }

  void dismissResult() {
    result.set(null);
  }

  void discard() {
    drafts.forEach(SettingViewModel::discard);
    result.set(null);
  }

  void resetAll() {
    drafts.forEach(SettingViewModel::reset);
  }

  SettingsCatalogue catalogue() {
    return editor.catalogue();
  }

  List<SectionViewModel> sections() {
    return sections;
  }

  /** Returns where the settings are saved, once that is known. */
  ObservableValue<String> source() {
    return settings.map(read -> read == null ? "" : read.source()).orElse("");
  }

  /** Returns why the settings cannot be read, and so cannot be saved. */
  ObservableValue<@Nullable Notice> readError() {
    return readError;
  }

  /** Returns the result of the last save. */
  ObservableValue<@Nullable Notice> result() {
    return result;
  }

  /** Returns the risks that a save would add, since a section's forecast may be out of view. */
  ObservableValue<@Nullable Notice> caution() {
    return caution;
  }

  /** Returns the lines that a save would remove from the file and add to it. */
  ObservableValue<List<String>> diff() {
    return diff;
  }

  ObservableValue<String> status() {
    return status;
  }

  ObservableValue<Boolean> saving() {
    return saving;
  }

  BooleanBinding canUndo() {
    return undoable.isNotNull();
  }

  BooleanBinding cannotSave() {
    return savable.not();
  }

  BooleanBinding cannotDiscard() {
    return edited.not().or(saving);
  }

  BooleanBinding cannotReset() {
    return resettable.not().or(saving);
  }

  private List<SettingChange> changes() {
    return drafts.stream().flatMap(draft -> draft.change().stream()).toList();
  }

  private void write(Callable<SaveResult> work, Consumer<SaveResult> onSaved) {
    result.set(null);
    saving.set(true);
    update();
    calls.call(
        work, onSaved.andThen(this::showSaveResult), message -> endWrite(Notice.bad(message)));
  }

  private void show(Settings read) {
    settings.set(read);
    readError.set(null);
    drafts.forEach(draft -> draft.show(read.of(draft.setting())));
    update();
  }

  private void showReadError(String message) {
    String shown = settings.get() == null ? " The defaults are shown below." : "";
    readError.set(Notice.bad(message + shown));
    update();
  }

  private void showSaveResult(SaveResult result) {
    show(result.settings());
    drafts.forEach(SettingViewModel::acknowledge);
    if (result.status() == SaveResult.Status.OVERRIDDEN) {
      // The edits are in the file, and the fields go back to the values that are in force.
      drafts.forEach(SettingViewModel::discard);
    }
    Tone tone =
        switch (result.status()) {
          case SAVED -> Tone.GOOD;
          case UNCHANGED -> Tone.INFO;
          case SAVED_BUT_IGNORED, OVERRIDDEN, CONFLICT -> Tone.WARN;
          case NOT_SAVED -> Tone.BAD;
        };
    endWrite(new Notice(tone, result.message()));
  }

  private void endWrite(Notice notice) {
    saving.set(false);
    result.set(notice);
    update();
    if (refreshAfterSave) {
      refreshAfterSave = false;
      refresh();
    }
  }

  private void update() {
    Map<Setting, SettingValue> values = new HashMap<>();
    drafts.forEach(draft -> draft.value().ifPresent(value -> values.put(draft.setting(), value)));
    boolean valid = values.size() == drafts.size();
    Settings read = settings.get();
    var whole = new SettingsDraft(read == null ? Settings.defaults(catalogue()) : read, values);
    sections.forEach(section -> section.update(whole));

    boolean wasEdited = edited.get();
    edited.set(drafts.stream().anyMatch(draft -> draft.edited().getValue()));
    if (edited.get() && !wasEdited) {
      // "Saved" must not stand beside an edit that is not.
      result.set(null);
      undoable.set(null);
      lossShown = false;
    }
    resettable.set(drafts.stream().anyMatch(draft -> draft.resettable().getValue()));
    savable.set(edited.get() && valid && read != null && readError.get() == null && !saving.get());
    diff.set(changes().stream().flatMap(change -> change.diff().stream()).toList());
    caution.set(valid && edited.get() ? cautionAbout(whole) : null);
    status.set(describeStatus(read, valid));
    autosave.store();
  }

  private @Nullable Notice cautionAbout(SettingsDraft draft) {
    var asSaved = new SettingsDraft(draft.saved(), Map.of());
    List<String> risks =
        catalogue().sections().stream()
            .flatMap(it -> draft.forecast(it).concernsMissingFrom(asSaved.forecast(it)).stream())
            .toList();
    if (risks.isEmpty()) {
      return null;
    }
    String more = risks.size() > 1 ? " (and %d more)".formatted(risks.size() - 1) : "";
    return Notice.warn(risks.getFirst() + more);
  }

  private String describeStatus(@Nullable Settings read, boolean valid) {
    if (saving.get()) {
      return "Saving…";
    }
    if (readError.get() != null) {
      return edited.get() ? "Your changes are kept on this computer until you save them." : "";
    }
    if (read == null) {
      return "Reading " + catalogue().file() + "…";
    }
    if (!valid) {
      return "Correct the marked value before saving.";
    }
    return edited.get() ? ("Unsaved changes. " + read.announcement().orElse("")).strip() : "";
  }
}
