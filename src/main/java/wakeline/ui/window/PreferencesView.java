package wakeline.ui.window;

import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Forms.inlineField;
import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import java.util.function.UnaryOperator;
import javafx.beans.property.Property;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.CheckBox;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import org.kordamp.ikonli.feather.Feather;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.preferences.Preferences.Option;
import wakeline.desktop.preferences.Preferences.ThemeChoice;
import wakeline.ui.kit.Notice;

/** Edits the preferences. Each change takes effect at once. */
final class PreferencesView extends VBox {
  private final Property<Preferences> preferences;

  PreferencesView(
      Property<Preferences> preferences,
      ObservableValue<Boolean> trayIconShowing,
      StartAtLoginViewModel login) {
    this.preferences = preferences;
    CheckBox tray = checkBox("Show an icon in the tray", Option.TRAY);
    CheckBox closeToTray =
        checkBox("Keep running there when the window is closed", Option.CLOSE_TO_TRAY);
    disabledWhen(trayIconShowing.map(shows -> !shows), closeToTray);
    VBox running = section("Running", loginBox(login), tray);
    if (AppWindow.CAN_CLOSE_TO_TRAY) {
      running
          .getChildren()
          .addAll(closeToTray, help(trayIconShowing.map(PreferencesView::trayNote)));
    }
    getChildren()
        .addAll(
            section("Appearance", row("Theme", themeChoices()), row("Text size", zoom())),
            section(
                "Notify me when I am not looking",
                checkBox("A reply is finished", Option.NOTIFY_REPLIES),
                checkBox("A chat waits for an approval or an answer", Option.NOTIFY_REQUESTS),
                checkBox("The gateway's health raises an alarm", Option.NOTIFY_HEALTH),
                checkBox("Show chat titles and text in notifications", Option.NOTIFY_WITH_TEXT)),
            section(
                "Network",
                checkBox("Save data", Option.SAVE_DATA),
                help(
                    "Chats and pictures load only when you open them, and not ahead for reading offline.")),
            running);
  }

  private static String trayNote(boolean iconShowing) {
    return iconShowing
        ? "The icon shows the connection and the gateway's health."
        : "No icon is showing, so closing the window quits.";
  }

  private HBox themeChoices() {
    var group = new ToggleGroup();
    var themeChoices = styled(new HBox(), "choices");
    for (ThemeChoice theme : ThemeChoice.values()) {
      String name = theme.name().charAt(0) + theme.name().substring(1).toLowerCase(Locale.ROOT);
      var choice = new RadioButton(name);
      choice.setToggleGroup(group);
      choice.setSelected(preferences.getValue().theme() == theme);
      // The arrow keys select a radio button without firing it.
      choice
          .selectedProperty()
          .subscribe(
              (_, selected) -> {
                if (selected) {
                  change(it -> it.with(theme));
                }
              });
      themeChoices.getChildren().add(choice);
    }
    return themeChoices;
  }

  private HBox zoom() {
    var percent = label("", "zoom");
    percent.textProperty().bind(whileShown(preferences).map(it -> it.zoom() + "%"));
    return actionRow(
        iconButton(Feather.MINUS, "Smaller text", () -> change(it -> it.zoomed(-1))),
        percent,
        iconButton(Feather.PLUS, "Larger text", () -> change(it -> it.zoomed(1))));
  }

  /** Observes only while the view is shown, so that the preferences do not keep it alive. */
  private <T> ObservableValue<T> whileShown(ObservableValue<T> value) {
    return value.when(
        sceneProperty()
            .flatMap(Scene::windowProperty)
            .flatMap(Window::showingProperty)
            .orElse(false));
  }

  private VBox loginBox(StartAtLoginViewModel login) {
    var box = new CheckBox("Start at login, minimised");
    box.setOnAction(
        _ -> {
          login.setEnabled(box.isSelected());
          box.setSelected(login.state().getValue().on());
        });
    login.state().subscribe(state -> box.setSelected(state.on()));
    login.refresh();
    return styled(
        new VBox(box, banner(login.state().map(it -> Notice.warn(it.problem()).orNullIfEmpty()))),
        "section");
  }

  private CheckBox checkBox(String label, Option option) {
    var box = new CheckBox(label);
    box.setSelected(preferences.getValue().has(option));
    box.setOnAction(_ -> change(it -> it.with(option, box.isSelected())));
    return box;
  }

  private void change(UnaryOperator<Preferences> change) {
    preferences.setValue(change.apply(preferences.getValue()));
  }

  private static HBox row(String name, Node control) {
    return inlineField(name, control, control);
  }

  private static VBox section(String title, Node... rows) {
    var section = styled(new VBox(text(title, Styles.TEXT_BOLD)), "section");
    section.getChildren().addAll(rows);
    return section;
  }
}
