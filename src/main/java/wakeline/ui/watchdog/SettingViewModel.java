package wakeline.ui.watchdog;

import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.io.Errors;
import wakeline.ui.kit.Notice;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.pending.SettingsDraftStore.Edit;

/** Holds what the user has typed for one setting, and what the gateway's file has for it. */
final class SettingViewModel {
  private final Setting setting;
  private final Runnable onEdit;
  private final StringProperty text;
  private final StringProperty inFile = new SimpleStringProperty();
  private final BooleanProperty edited = new SimpleBooleanProperty();
  private final BooleanProperty resettable = new SimpleBooleanProperty();
  private final ObjectProperty<@Nullable Notice> remark = new SimpleObjectProperty<>();

  /** This is the newest reading, or null until the gateway has been reached once. */
  private @Nullable SettingState current;

  /** The edit started from this reading. A refresh keeps it, so a save can detect a conflict. */
  private @Nullable SettingState baseline;

  private @Nullable SettingValue value;
  private boolean resetting;

  /** A restored edit counts as an edit until the file is read, even if it equals the default. */
  private boolean restored;

  SettingViewModel(Setting setting, Runnable onEdit) {
    this.setting = setting;
    this.onEdit = onEdit;
    value = setting.defaultValue();
    inFile.set(setting.key());
    text = new SimpleStringProperty(setting.defaultValue().toString());
    text.subscribe((_, _) -> edit(false));
  }

  Setting setting() {
    return setting;
  }

  StringProperty text() {
    return text;
  }

  /** Returns the key and, once the file has been read, its value there. */
  ObservableValue<String> inFile() {
    return inFile;
  }

  ObservableValue<Boolean> edited() {
    return edited;
  }

  ObservableValue<Boolean> resettable() {
    return resettable;
  }

  /** Returns what is wrong with the text, or else what is surprising about the file. */
  ObservableValue<@Nullable Notice> remark() {
    return remark;
  }

  /** Returns the typed value, if it is valid. */
  Optional<SettingValue> value() {
    return Optional.ofNullable(value);
  }

  Optional<SettingChange> change() {
    if (baseline == null || value == null || !edited.get()) {
      return Optional.empty();
    }
    return Optional.of(
        resetting ? SettingChange.reset(baseline) : SettingChange.set(baseline, value));
  }

  Optional<Edit> unsaved() {
    return Optional.of(new Edit(setting.key(), text.get(), resetting)).filter(_ -> edited.get());
  }

  void restore(Edit edit) {
    restored = true;
    text.set(edit.text());
    edit(edit.reset());
    if (!edited.get()) {
      discard();
    }
  }

  /** Marks the key for removal at the next save. */
  void reset() {
    text.set(setting.defaultValue().toString());
    // Only a key in the file overrides an external value, so in that case the default is written.
    edit(current == null || current.isWritten() || current.external().isEmpty());
  }

  /** Takes a preset's value. A default value is kept by leaving the key out of the file. */
  void choose(SettingValue chosen) {
    if (isKnown() && chosen.equals(stored())) {
      discard();
    } else if (chosen.equals(setting.defaultValue())) {
      reset();
    } else {
      text.set(chosen.toString());
    }
  }

  void discard() {
    restored = false;
    text.set(storedText());
    edit(false);
  }

  /** Takes a new reading, and keeps any unsaved edit. */
  void show(SettingState state) {
    boolean keep = edited.get();
    current = state;
    inFile.set(setting.key() + ": " + state.inFile());
    if (baseline == null) {
      baseline = state;
    }
    evaluate();
    if (!keep || !edited.get()) {
      discard();
    }
  }

  /** The user has been told what the file holds, so the next save may overwrite it. */
  void acknowledge() {
    baseline = current;
  }

  private void edit(boolean reset) {
    resetting = reset;
    evaluate();
    onEdit.run();
  }

  private SettingValue stored() {
    return current == null ? setting.defaultValue() : current.effective();
  }

  private boolean isKnown() {
    return current == null || current.isKnown();
  }

  /** An unknown value leaves the field blank and shows no guess. A switch cannot be blank. */
  private String storedText() {
    return isKnown() || stored() instanceof SettingValue.Flag ? stored().toString() : "";
  }

  private void evaluate() {
    boolean written = current != null && current.isWritten();
    try {
      // The file may hold what could not be typed, and that must not block other edits.
      value = text.get().equals(storedText()) ? stored() : setting.parse(text.get());
      remark.set(
          resetting && written
              ? Notice.info("Saving removes this key from the file.")
              : Optional.ofNullable(current)
                  .flatMap(SettingState::discrepancy)
                  .map(Notice::warn)
                  .orElse(null));
    } catch (IllegalArgumentException e) {
      value = null;
      remark.set(Notice.bad(Errors.message(e)));
    }
    boolean differs = isKnown() ? !stored().equals(value) : !text.get().equals(storedText());
    edited.set((restored && current == null) || (resetting ? written : differs));
    resettable.set(!resetting && (written || edited.get()));
    if (!edited.get()) {
      acknowledge();
    }
  }
}
