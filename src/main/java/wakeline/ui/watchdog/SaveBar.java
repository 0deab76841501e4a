package wakeline.ui.watchdog;

import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.pageFooter;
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
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import wakeline.ui.kit.ChildLists;
import wakeline.watchdog.TakesEffect;

/** Builds the pane's footer: what a save would change, the buttons, and the last save's result. */
final class SaveBar {
  private SaveBar() {}

  static Node create(WatchdogViewModel model, Node statusLine, Node timeline) {
    Button save = button("Save" + andRestart(model), model::save, Styles.ACCENT, "save");
    return pageFooter(
        statusLine,
        banner(model.caution()),
        timeline,
        diff(model.diff()),
        actionRow(
            disabledWhen(model.cannotReset(), button("Reset to defaults", model::resetAll)),
            growing(text(model.status(), Styles.TEXT_MUTED, "save-status")),
            disabledWhen(model.cannotDiscard(), button("Discard", model::discard)),
            disabledWhen(model.cannotSave(), save)));
  }

  static Button undoButton(WatchdogViewModel model) {
    return shownWhen(model.canUndo(), smallButton("Undo" + andRestart(model), model::undo));
  }

  private static String andRestart(WatchdogViewModel model) {
    return model.catalogue().settings().stream()
            .anyMatch(setting -> setting.takesEffect() == TakesEffect.AT_RESTART_BY_SAVE)
        ? " and restart"
        : "";
  }

  private static Node diff(ObservableValue<List<String>> diff) {
    VBox lines =
        ChildLists.bind(
            new VBox(),
            diff,
            line -> text(line, "code", line.startsWith("+") ? "added" : "removed"));
    var scroll = styled(new ScrollPane(lines), "diff");
    scroll.setFitToWidth(true);
    scroll.setFocusTraversable(true);
    scroll.setAccessibleText("What saving changes in the file");
    return shownWhen(diff.map(now -> !now.isEmpty()), scroll);
  }
}
