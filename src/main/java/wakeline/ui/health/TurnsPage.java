package wakeline.ui.health;

import static wakeline.ui.kit.Forms.field;
import static wakeline.ui.kit.Forms.input;
import static wakeline.ui.kit.Layouts.card;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Rows.across;
import static wakeline.ui.kit.Rows.badge;
import static wakeline.ui.kit.Rows.row;
import static wakeline.ui.kit.Rows.rowList;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.emptyState;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.progress.TurnProgress;

/** Lists the running turns, and edits how long one may go without progress. */
final class TurnsPage extends VBox {
  private final TurnsViewModel model;
  private final Consumer<String> openChat;

  TurnsPage(TurnsViewModel model, Consumer<String> openChat) {
    this.model = model;
    this.openChat = openChat;
    Node none =
        emptyState(
            Feather.COFFEE,
            "No turn is running",
            "A turn is Hermes working on a message. Turns in the chats that you have opened here are listed while they run.");
    getChildren()
        .addAll(
            banner(model.stopNotice()),
            shownWhen(model.turns().map(List::isEmpty), none),
            rowList(model.turns(), TurnProgress::number, this::turn),
            limits());
  }

  private Node turn(ObservableValue<TurnProgress> turn) {
    Button open = smallButton("Open chat", () -> openChat.accept(turn.getValue().chatId()));
    Button stop =
        button("Stop turn", () -> model.stop(turn.getValue()), Styles.SMALL, Styles.DANGER);
    shownWhen(turn.map(it -> it.stage() == TurnProgress.Stage.STOP_OFFERED), stop);
    // Stop appears by itself, so it must not take the place of a button under the pointer.
    return row(
        across(
            growing(optionalText(turn.map(TurnProgress::title), Styles.TEXT_BOLD)),
            badge(turn.map(TurnsViewModel::badge), "state"),
            stop,
            open),
        optionalText(turn.map(TurnProgress::activity)),
        optionalText(turn.map(TurnsViewModel::progressText), Styles.TEXT_MUTED));
  }

  private Node limits() {
    return card(
        text("When a turn makes no progress", Styles.TEXT_BOLD),
        text(
            "Progress is a newly finished step, or streamed output. A repeated step is not, and"
                + " waiting for you does not count against a turn. Wakeline never stops one by"
                + " itself.",
            Styles.TEXT_MUTED),
        styled(
            across(
                limit("Hold new work after", "hold-after", model.holdAfter()),
                limit("Offer Stop after", "stop-after", model.stopAfter()),
                button("Save limits", model::save)),
            "bottom"),
        banner(model.saveNotice()));
  }

  private Node limit(String name, String id, StringProperty value) {
    return field(name, input(new TextField(), id, value, model::save));
  }
}
