package wakeline.ui.watchdog;

import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.ui.kit.Notice;
import wakeline.watchdog.SettingsDraft;
import wakeline.watchdog.SettingsForecast;
import wakeline.watchdog.SettingsSection;
import wakeline.watchdog.SettingsSection.Preset;

/** Holds the edits of one section, and predicts their effect. */
final class SectionViewModel {
  private final SettingsSection section;
  private final List<SettingViewModel> drafts;
  private final ObjectProperty<SettingsForecast> forecast = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> supportNotice = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Preset> preset = new SimpleObjectProperty<>();
  private final ObjectProperty<Status> status = new SimpleObjectProperty<>(Status.NONE);

  /** The section's tab shows this, also while another section is in view. */
  enum Status {
    NONE,
    EDITED,
    SURPRISING,
    INVALID
  }

  SectionViewModel(SettingsSection section, Runnable onEdit) {
    this.section = section;
    drafts = section.settings().stream().map(s -> new SettingViewModel(s, onEdit)).toList();
  }

  SettingsSection section() {
    return section;
  }

  List<SettingViewModel> drafts() {
    return drafts;
  }

  /** Returns the forecast for the last values that were all valid. */
  ObservableValue<SettingsForecast> forecast() {
    return forecast;
  }

  /** Returns a warning if the gateway is too old for these settings, or else their caveats. */
  ObservableValue<@Nullable Notice> supportNotice() {
    return supportNotice;
  }

  /** Returns the preset that the values match, if any. */
  ObservableValue<@Nullable Preset> preset() {
    return preset;
  }

  ObservableValue<Status> status() {
    return status;
  }

  void apply(Preset chosen) {
    drafts.forEach(draft -> draft.choose(chosen.of(draft.setting())));
  }

  void update(SettingsDraft values) {
    boolean valid = drafts.stream().allMatch(draft -> draft.value().isPresent());
    if (valid) {
      forecast.set(values.forecast(section));
    }
    supportNotice.set(
        values
            .saved()
            .supportWarning(section.settings())
            .map(Notice::warn)
            .or(() -> caveats(values))
            .orElse(null));
    preset.set(section.presets().stream().filter(this::matches).findFirst().orElse(null));
    status.set(valid ? statusOfValidDrafts() : Status.INVALID);
  }

  private Optional<Notice> caveats(SettingsDraft values) {
    return section.settings().stream()
        .flatMap(setting -> values.saved().of(setting).caveats().stream())
        .distinct()
        .reduce((first, second) -> first + " " + second)
        .map(Notice::info);
  }

  private Status statusOfValidDrafts() {
    if (drafts.stream().anyMatch(draft -> draft.edited().getValue())) {
      return Status.EDITED;
    }
    return drafts.stream().anyMatch(draft -> draft.remark().getValue() != null)
        ? Status.SURPRISING
        : Status.NONE;
  }

  private boolean matches(Preset candidate) {
    return drafts.stream().allMatch(d -> d.value().equals(Optional.of(candidate.of(d.setting()))));
  }
}
