package wakeline.ui.watchdog;

import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Layouts.card;
import static wakeline.ui.kit.Layouts.ruledCard;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.setTooltip;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingsForecast;
import wakeline.watchdog.SettingsSection;
import wakeline.watchdog.SettingsSection.Preset;

/** Shows one section: the forecast for its current values, its presets and its settings. */
final class SectionView extends VBox {
  private final Map<Setting, SettingRow> rows = new HashMap<>();

  SectionView(SectionViewModel draft, ObservableValue<Boolean> saving, Runnable save) {
    SettingsSection section = draft.section();
    VBox form = ruledCard();
    if (!section.presets().isEmpty()) {
      form.getChildren().add(presets(draft, saving));
    }
    for (SettingViewModel setting : draft.drafts()) {
      var row = new SettingRow(setting, saving, save);
      rows.put(setting.setting(), row);
      form.getChildren().add(row);
    }

    var heading =
        new VBox(
            text(section.title(), Styles.TITLE_4), text(section.introduction(), Styles.TEXT_MUTED));
    getStyleClass().add("section");
    getChildren()
        .addAll(styled(heading, "heading"), forecast(draft), banner(draft.supportNotice()), form);
  }

  void focus(Setting setting) {
    Optional.ofNullable(rows.get(setting)).ifPresent(SettingRow::focusInput);
  }

  private static Node forecast(SectionViewModel draft) {
    var icon = Icons.blank();
    var labels =
        new VBox(
            text(draft.forecast().map(SettingsForecast::message), "outlook-sentence"),
            optionalText(draft.forecast().map(SettingsForecast::detail), Styles.TEXT_MUTED));
    var summary =
        new HBox(styled(new StackPane(icon), "outlook-icon"), styled(labels, "outlook-words"));
    VBox panel = styled(card(styled(summary, "outlook-answer")), "outlook");
    // The last valid forecast stays, greyed, so that the form does not jump during typing.
    disabledWhen(draft.status().map(status -> status == SectionViewModel.Status.INVALID), panel);
    draft
        .forecast()
        .subscribe(
            now -> {
              icon.setIconCode(now.reassuring() ? Feather.SHIELD : Tone.WARN.icon());
              (now.reassuring() ? Tone.INFO : Tone.WARN).applyTo(panel);
              panel.getChildren().retainAll(summary);
              now.timeline().map(TimelineChart::full).ifPresent(panel.getChildren()::add);
              now.warnings().forEach(it -> panel.getChildren().add(banner(Notice.warn(it))));
            });
    return panel;
  }

  private static Node presets(SectionViewModel draft, ObservableValue<Boolean> saving) {
    var row = styled(new FlowPane(label("Presets", "setting-name")), "setting", "presets");
    for (Preset preset : draft.section().presets()) {
      var button = styled(new ToggleButton(preset.name()), Styles.SMALL);
      setTooltip(button, preset::help);
      button.setAccessibleHelp(preset.help());
      button.setOnAction(
          _ -> {
            draft.apply(preset);
            button.setSelected(true);
          });
      draft.preset().subscribe(agreed -> button.setSelected(preset.equals(agreed)));
      row.getChildren().add(button);
    }
    return disabledWhen(saving, row);
  }
}
