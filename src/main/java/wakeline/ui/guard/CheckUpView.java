package wakeline.ui.guard;

import static wakeline.ui.kit.Interactions.copyToClipboard;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.ruledCard;
import static wakeline.ui.kit.Widgets.copyButton;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.health.checkup.CheckUpItem;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;

/** Runs the supervision check-up, and shows each question with its answer and a fix to copy. */
public final class CheckUpView extends VBox {
  private final Supplier<List<CheckUpItem>> checkUp;
  private final Executor background;
  private final Consumer<List<CheckUpItem>> onChecked;
  private final VBox items = ruledCard();
  private final Button again = smallButton("Check again", this::run);

  /** Starts the first check-up at once. The supplier blocks, so it runs in the background. */
  public CheckUpView(Supplier<List<CheckUpItem>> checkUp, Executor background, FxBridge bridge) {
    this.checkUp = checkUp;
    this.background = background;
    onChecked = bridge.onFxThread(this::show);
    String help =
        "Shows what would happen if the gateway service failed tonight. Run any fix on the gateway's machine.";
    GuardRows.addHeading(this, "Check-up", help, again);
    items
        .getChildren()
        .add(GuardRows.plain(text("Asking the gateway's machine…", Styles.TEXT_MUTED)));
    getChildren().add(items);
    run();
  }

  private void run() {
    again.setDisable(true);
    background.execute(() -> onChecked.accept(checkUp.get()));
  }

  private void show(List<CheckUpItem> found) {
    again.setDisable(false);
    items.getChildren().setAll(found.stream().map(CheckUpView::row).toList());
  }

  private static Node row(CheckUpItem item) {
    Notice grade =
        switch (item.grade()) {
          case GOOD -> Notice.good("Fine");
          case UNKNOWN -> Notice.warn("Cannot tell");
          case WEAK -> Notice.warn("Weak spot");
          case BAD -> Notice.bad("Needs a fix");
        };
    Node[] fix = item.fix().isEmpty() ? new Node[0] : new Node[] {fix(item)};
    return GuardRows.marked(grade.tone(), item.question(), item.answer(), grade.text(), fix);
  }

  private static Node fix(CheckUpItem item) {
    Button copy =
        copyButton("Copy the fix for: " + item.question(), () -> copyToClipboard(item.fix()));
    return styled(
        new HBox(growing(text(item.fix(), "code")), styled(copy, Styles.SMALL)), "guard-fix");
  }
}
