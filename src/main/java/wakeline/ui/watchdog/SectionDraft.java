package wakeline.ui.watchdog;

import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.watchdog.Draft;
import wakeline.watchdog.Outlook;
import wakeline.watchdog.Section;
import wakeline.watchdog.Section.Preset;

/** The drafts of one section, and what they would lead to. */
final class SectionDraft {
  private final Section section;
  private final List<SettingDraft> drafts;
  private final ObjectProperty<Outlook> outlook = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> ignored = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Preset> preset = new SimpleObjectProperty<>();
  private final ObjectProperty<Mark> mark = new SimpleObjectProperty<>(Mark.NONE);

  /** What the section's tab must tell while another section is in view. */
  enum Mark {
    NONE,
    EDITED,
    SURPRISING,
    INVALID
  }

  SectionDraft(Section section, Runnable onEdit) {
    this.section = section;
    drafts = section.settings().stream().map(s -> new SettingDraft(s, onEdit)).toList();
  }

  Section section() {
    return section;
  }

  List<SettingDraft> drafts() {
    return drafts;
  }

  /** For the last values that were all valid. */
  ObservableValue<Outlook> outlook() {
    return outlook;
  }

  /** The warning about a gateway that is too old for these settings, or else their caveats. */
  ObservableValue<@Nullable Notice> ignored() {
    return ignored;
  }

  /** The preset that the values agree with. */
  ObservableValue<@Nullable Preset> preset() {
    return preset;
  }

  ObservableValue<Mark> mark() {
    return mark;
  }

  void apply(Preset chosen) {
    drafts.forEach(draft -> draft.choose(chosen.of(draft.setting())));
  }

  void update(Draft values) {
    boolean valid = drafts.stream().allMatch(draft -> draft.value().isPresent());
    if (valid) {
      outlook.set(values.outlook(section));
    }
    ignored.set(
        values
            .saved()
            .supportWarning(section.settings())
            .map(why -> new Notice(Tone.WARN, why))
            .or(() -> caveats(values))
            .orElse(null));
    preset.set(section.presets().stream().filter(this::agreesWith).findFirst().orElse(null));
    mark.set(valid ? markOfValidDrafts() : Mark.INVALID);
  }

  private Optional<Notice> caveats(Draft values) {
    return section.settings().stream()
        .flatMap(setting -> values.saved().of(setting).caveats().stream())
        .distinct()
        .reduce((first, second) -> first + " " + second)
        .map(text -> new Notice(Tone.INFO, text));
  }

  private Mark markOfValidDrafts() {
    if (drafts.stream().anyMatch(draft -> draft.edited().getValue())) {
      return Mark.EDITED;
    }
    return drafts.stream().anyMatch(draft -> draft.remark().getValue() != null)
        ? Mark.SURPRISING
        : Mark.NONE;
  }

  private boolean agreesWith(Preset candidate) {
    return drafts.stream().allMatch(d -> d.value().equals(Optional.of(candidate.of(d.setting()))));
  }
}
