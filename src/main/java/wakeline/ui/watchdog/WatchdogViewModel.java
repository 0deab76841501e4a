package wakeline.ui.watchdog;

import java.io.IOException;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.watchdog.Change;
import wakeline.watchdog.KillWindow;
import wakeline.watchdog.SaveReport;
import wakeline.watchdog.Setting;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.Value;

/** The Watchdog pane's draft and status. Only {@link #save} writes; nothing is ever queued. */
public final class WatchdogViewModel {
  private static final Logger LOG = LoggerFactory.getLogger(WatchdogViewModel.class);

  private final SettingsEditor editor;
  private final Executor background;
  private final FxBridge bridge;
  private final List<SettingDraft> drafts;

  private final ObjectProperty<@Nullable Notice> obstacle = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> ignored = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> result = new SimpleObjectProperty<>();
  private final ObjectProperty<Notice> outlook = new SimpleObjectProperty<>();
  private final StringProperty status = new SimpleStringProperty();
  private final BooleanProperty saving = new SimpleBooleanProperty();
  private final BooleanProperty edited = new SimpleBooleanProperty();
  private final BooleanProperty resettable = new SimpleBooleanProperty();
  private final BooleanProperty savable = new SimpleBooleanProperty();

  private @Nullable Settings settings;
  private boolean refreshAfterSave;

  /** Numbers each call to the editor, so that a slow answer cannot replace a newer one. */
  private long newestCall;

  public WatchdogViewModel(SettingsEditor editor, Executor background, FxBridge bridge) {
    this.editor = editor;
    this.background = background;
    this.bridge = bridge;
    drafts =
        editor.catalogue().settings().stream().map(s -> new SettingDraft(s, this::update)).toList();
    update();
  }

  /** Reads the gateway's file again. An unsaved draft stays as it is. */
  public void refresh() {
    if (saving.get()) {
      refreshAfterSave = true;
    } else {
      call(editor::read, this::show, this::cannotRead);
    }
  }

  void save() {
    if (savable.get()) {
      List<Change> changes = drafts.stream().flatMap(draft -> draft.change().stream()).toList();
      result.set(null);
      saving.set(true);
      update();
      call(() -> editor.save(changes), this::saved, why -> endSave(new Notice(Tone.BAD, why)));
    }
  }

  void discard() {
    drafts.forEach(SettingDraft::discard);
    result.set(null);
  }

  void resetAll() {
    drafts.forEach(SettingDraft::reset);
  }

  List<SettingDraft> drafts() {
    return drafts;
  }

  /** Why the settings cannot be read, and so cannot be saved. */
  ObservableValue<@Nullable Notice> obstacle() {
    return obstacle;
  }

  /** The warning about a gateway that is too old for these settings. */
  ObservableValue<@Nullable Notice> ignored() {
    return ignored;
  }

  /** How the last save ended. */
  ObservableValue<@Nullable Notice> result() {
    return result;
  }

  /** What the draft would do to a frozen gateway. */
  ObservableValue<Notice> outlook() {
    return outlook;
  }

  ObservableValue<String> status() {
    return status;
  }

  ObservableValue<Boolean> saving() {
    return saving;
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

  private void show(Settings read) {
    settings = read;
    obstacle.set(null);
    ignored.set(
        read.supportWarning(editor.catalogue().settings())
            .map(why -> new Notice(Tone.WARN, why))
            .orElse(null));
    drafts.forEach(draft -> draft.show(read.of(draft.setting())));
    update();
  }

  private void cannotRead(String why) {
    String shown = settings == null ? " Hermes's defaults are shown below." : "";
    obstacle.set(new Notice(Tone.BAD, why + shown));
    update();
  }

  private void saved(SaveReport report) {
    show(report.settings());
    drafts.forEach(SettingDraft::acknowledge);
    Tone tone =
        switch (report.outcome()) {
          case SAVED -> Tone.GOOD;
          case UNCHANGED -> Tone.INFO;
          case SAVED_BUT_IGNORED, CONFLICT -> Tone.WARN;
          case NOT_SAVED -> Tone.BAD;
        };
    endSave(new Notice(tone, report.sentence()));
  }

  private void endSave(Notice outcome) {
    saving.set(false);
    result.set(outcome);
    update();
    if (refreshAfterSave) {
      refreshAfterSave = false;
      refresh();
    }
  }

  private void update() {
    Map<Setting, Value> values = new HashMap<>();
    drafts.forEach(draft -> draft.value().ifPresent(value -> values.put(draft.setting(), value)));
    boolean valid = values.size() == drafts.size();
    boolean wasEdited = edited.get();
    edited.set(drafts.stream().anyMatch(draft -> draft.edited().getValue()));
    if (edited.get() && !wasEdited) {
      // "Saved" must not stand beside an edit that is not.
      result.set(null);
    }
    resettable.set(drafts.stream().anyMatch(draft -> draft.resettable().getValue()));
    savable.set(
        edited.get() && valid && settings != null && obstacle.get() == null && !saving.get());
    outlook.set(
        valid
            ? outlookFor(values)
            : new Notice(Tone.BAD, "Correct the marked value to see its effect."));
    status.set(describeStatus());
  }

  private Notice outlookFor(Map<Setting, Value> values) {
    boolean on = KillWindow.of(s -> values.getOrDefault(s, s.byDefault())).isPresent();
    return new Notice(
        on ? Tone.INFO : Tone.WARN,
        KillWindow.sentence(s -> values.getOrDefault(s, s.byDefault())));
  }

  private String describeStatus() {
    if (saving.get()) {
      return "Saving…";
    }
    if (obstacle.get() != null) {
      return edited.get() ? "Your changes are kept here, unsaved." : "";
    }
    if (settings == null) {
      return "Reading config.yaml…";
    }
    return edited.get() ? ("Unsaved changes. " + settings.announcement().orElse("")).strip() : "";
  }

  private <T> void call(Callable<T> work, Consumer<T> onAnswer, Consumer<String> onFailure) {
    long call = ++newestCall;
    background.execute(
        () -> {
          Runnable outcome = attempt(work, onAnswer, onFailure);
          bridge.execute(
              () -> {
                if (call == newestCall) {
                  outcome.run();
                }
              });
        });
  }

  private static <T> Runnable attempt(
      Callable<T> work, Consumer<T> onAnswer, Consumer<String> onFailure) {
    try {
      T answer = work.call();
      return () -> onAnswer.accept(answer);
    } catch (IOException e) {
      return () -> onFailure.accept(String.valueOf(e.getMessage()));
    } catch (Exception e) {
      // The message is left out because it may quote the config.
      LOG.error(
          "The watchdog editor failed with {} at {}", e.getClass(), List.of(e.getStackTrace()));
      return () -> onFailure.accept("Wakeline met an internal error. Its log has the details.");
    }
  }
}
