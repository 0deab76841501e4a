package wakeline.ui.watchdog;

import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Interactions.interceptKey;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.controls.CustomTextField;
import atlantafx.base.controls.ToggleSwitch;
import atlantafx.base.theme.Styles;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.ui.kit.Tone;
import wakeline.watchdog.Setting;
import wakeline.watchdog.ValueType;

/** Shows one setting: its name and help, its input and range, and any remark on it. */
final class SettingRow extends VBox {
  private final Node input;

  SettingRow(SettingViewModel draft, ObservableValue<Boolean> saving, Runnable save) {
    Setting setting = draft.setting();
    String byDefault = setting.type().describe(setting.defaultValue());
    boolean wide =
        setting.type() instanceof ValueType.Line || setting.type() instanceof ValueType.TargetList;
    String limits =
        wide || setting.type() instanceof ValueType.Switch
            ? "Default " + byDefault
            : setting.type().range() + " · default " + byDefault;

    input =
        switch (setting.type()) {
          case ValueType.Switch _ -> toggle(draft, saving);
          case ValueType.TargetList _ -> new TargetTable(draft, saving);
          default -> field(draft, saving, save);
        };
    input.setId(setting.key().replace('.', '-'));
    draft
        .remark()
        .subscribe(
            remark ->
                input.setAccessibleHelp(
                    remark == null ? setting.help() + " " + limits : remark.text()));

    Label name = text(setting.label(), "setting-name");
    name.setLabelFor(input);
    Label unsaved = shownWhen(draft.edited(), label("Edited", "setting-edited"));
    var labels =
        new VBox(
            styled(new HBox(name, unsaved), "setting-title"),
            text(setting.help(), Styles.TEXT_MUTED),
            text(draft.inFile(), "code", "setting-key"));

    Button reset =
        iconButton(
            Feather.ROTATE_CCW,
            "Reset " + setting.label() + " to " + byDefault,
            () -> {
              input.requestFocus();
              draft.reset();
            });
    reset.visibleProperty().bind(draft.resettable());
    HBox inputLine = styled(new HBox(disabledWhen(saving, reset)), "setting-input");
    VBox entry = styled(new VBox(inputLine, text(limits, "setting-limits")), "setting-entry");

    getStyleClass().add("setting");
    var line = new HBox(growing(styled(labels, "setting-words")), unshrinkable(entry));
    getChildren().add(styled(line, "setting-line"));
    (wide ? this : inputLine).getChildren().add(input);
    getChildren().add(banner(draft.remark()));
  }

  void focusInput() {
    input.requestFocus();
  }

  private static Control field(
      SettingViewModel draft, ObservableValue<Boolean> saving, Runnable save) {
    var field = new CustomTextField();
    field.setRight(label(draft.setting().type().unit(), Styles.TEXT_MUTED));
    field.textProperty().bindBidirectional(draft.text());
    // Disabling would move the focus away.
    field.editableProperty().bind(saving.map(busy -> !busy));
    field.setOnAction(_ -> save.run());
    // The unit belongs to a bare number: "2 min" is not in seconds.
    field.getRight().visibleProperty().bind(draft.text().map(text -> text.matches("[\\d.,\\s]*")));
    draft
        .remark()
        .subscribe(
            remark ->
                field.pseudoClassStateChanged(
                    Styles.STATE_DANGER, remark != null && remark.tone() == Tone.BAD));
    return field;
  }

  /** AtlantaFX's switch has neither an accessible role nor a key of its own. */
  private static Control toggle(SettingViewModel draft, ObservableValue<Boolean> saving) {
    var toggle =
        new ToggleSwitch() {
          @Override
          public Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... more) {
            return attribute == AccessibleAttribute.SELECTED
                ? isSelected()
                : super.queryAccessibleAttribute(attribute, more);
          }
        };
    toggle.setAccessibleRole(AccessibleRole.TOGGLE_BUTTON);
    toggle.setFocusTraversable(true);
    interceptKey(toggle, KeyCode.SPACE, () -> toggle.setSelected(!toggle.isSelected()));
    toggle.disableProperty().bind(saving);
    draft.text().subscribe(text -> toggle.setSelected(Boolean.parseBoolean(text)));
    toggle.selectedProperty().subscribe((_, on) -> draft.text().set(on.toString()));
    return toggle;
  }
}
