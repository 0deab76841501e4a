package wakeline.ui.watchdog;

import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import wakeline.watchdog.TakesEffect;

/** The foot of the pane, always in view: what a save would do, its buttons, and how it ended. */
final class SaveBar extends StackPane {

  SaveBar(WatchdogViewModel model) {
    String andRestart =
        model.catalogue().settings().stream()
                .anyMatch(setting -> setting.takesEffect() == TakesEffect.AT_RESTART_BY_SAVE)
            ? " and restart"
            : "";
    Label status = text("", Styles.TEXT_MUTED, "save-status");
    status.textProperty().bind(model.status());
    HBox.setHgrow(status, Priority.ALWAYS);

    Button reset = button("Reset to defaults", model::resetAll);
    reset.disableProperty().bind(model.cannotReset());
    Button discard = button("Discard", model::discard);
    discard.disableProperty().bind(model.cannotDiscard());
    Button save = button("Save" + andRestart, model::save, Styles.ACCENT, "save");
    save.disableProperty().bind(model.cannotSave());
    Button undo = shownWhen(model.canUndo(), smallButton("Undo" + andRestart, model::undo));

    HBox actions = actionRow(reset, status, discard, save);
    getStyleClass().add("page-footer");
    getChildren()
        .add(
            styled(
                new VBox(
                    banner(model.result(), undo),
                    banner(model.caution()),
                    diff(model.diff()),
                    actions),
                "page"));
  }

  private static Node diff(ObservableValue<List<String>> diff) {
    var lines = new VBox();
    diff.subscribe(
        now ->
            lines
                .getChildren()
                .setAll(
                    now.stream()
                        .map(line -> text(line, "code", line.startsWith("+") ? "added" : "removed"))
                        .toList()));
    var scroll = styled(new ScrollPane(lines), "diff");
    scroll.setFitToWidth(true);
    scroll.setFocusTraversable(true);
    scroll.setAccessibleText("What saving changes in the file");
    return shownWhen(diff.map(now -> !now.isEmpty()), scroll);
  }
}
