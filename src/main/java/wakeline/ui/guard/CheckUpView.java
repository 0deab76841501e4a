package wakeline.ui.guard;

import static wakeline.ui.kit.Layouts.card;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import wakeline.health.checkup.CheckUpItem;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Tone;

/** The supervision check-up: each question, its answer, and the fix to copy. */
public final class CheckUpView extends VBox {
  private final Supplier<List<CheckUpItem>> checkUp;
  private final Executor background;
  private final FxBridge bridge;
  private final VBox items = styled(card(), "guard-rows");
  private final Button again = smallButton("Check again", this::run);
  private boolean asked;

  /** Takes the check-up itself, which blocks. It first runs once the view is {@link #shown}. */
  public CheckUpView(Supplier<List<CheckUpItem>> checkUp, Executor background, FxBridge bridge) {
    this.checkUp = checkUp;
    this.background = background;
    this.bridge = bridge;
    getStyleClass().add("guard-section");
    addStylesheet(this, CheckUpView.class, "guard.css");
    GuardRows.fill(
        items, List.of(GuardRows.plain(text("Asking the gateway's machine…", Styles.TEXT_MUTED))));
    getChildren()
        .addAll(
            GuardRows.heading(
                "Check-up",
                "What would happen if the gateway failed tonight. Run a fix on its machine.",
                again),
            items);
  }

  public void shown() {
    if (!asked) {
      run();
    }
  }

  private void run() {
    asked = true;
    again.setDisable(true);
    background.execute(
        () -> {
          List<CheckUpItem> found = checkUp.get();
          bridge.execute(
              () -> {
                again.setDisable(false);
                GuardRows.fill(items, found.stream().map(CheckUpView::row).toList());
              });
        });
  }

  private static Node row(CheckUpItem item) {
    var labels =
        new VBox(text(item.question(), Styles.TEXT_BOLD), text(item.answer(), Styles.TEXT_MUTED));
    if (!item.fix().isEmpty()) {
      labels.getChildren().add(fix(item));
    }
    return switch (item.grade()) {
      case GOOD -> GuardRows.marked(Tone.GOOD, labels, "Fine");
      case UNKNOWN -> GuardRows.marked(Tone.WARN, labels, "Cannot tell");
      case WEAK -> GuardRows.marked(Tone.WARN, labels, "Weak spot");
      case BAD -> GuardRows.marked(Tone.BAD, labels, "Needs a fix");
    };
  }

  private static Node fix(CheckUpItem item) {
    Label commands = text(item.fix(), "code");
    commands.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(commands, Priority.ALWAYS);
    Button copy = smallButton("Copy", () -> {});
    copy.setAccessibleText("Copy the fix for: " + item.question());
    copy.setOnAction(
        _ -> {
          Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, item.fix()));
          copy.setText("Copied");
        });
    copy.focusedProperty().subscribe(() -> copy.setText("Copy"));
    return styled(new HBox(commands, copy), "guard-fix");
  }
}
