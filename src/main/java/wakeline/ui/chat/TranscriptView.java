package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.emptyState;
import static wakeline.ui.kit.Widgets.shownWhen;
import static wakeline.ui.kit.Widgets.singleClicksOnly;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.ChatView;
import wakeline.chat.Outgoing;

/** The open chat's transcript: its latest entries, with earlier ones on request. */
final class TranscriptView extends VBox {
  /** Laying out thousands of entries at once would hold the window up for a second. */
  private static final int PAGE = 200;

  private final ComposerViewModel composer;
  private final TranscriptArea area = new TranscriptArea(this::buttons);
  private final Button earlier =
      button("Show earlier messages", this::showEarlier, Styles.SMALL, Styles.FLAT);
  private final StackPane body = new StackPane(area);
  private ChatView chat = ChatView.NONE;
  private int firstEntry;

  TranscriptView(ObservableValue<ChatView> view, ComposerViewModel composer) {
    this.composer = composer;
    body.getChildren()
        .addAll(
            shownWhen(
                view.map(it -> isEmpty(it) && !it.loading()),
                emptyState(
                    Feather.MESSAGE_CIRCLE,
                    "What shall we do?",
                    "Write below. If the link is down, your message waits here and goes by itself.")),
            shownWhen(
                view.map(it -> isEmpty(it) && it.loading() && !it.id().isEmpty()),
                emptyState(
                    Feather.DOWNLOAD_CLOUD,
                    "Not on this computer yet",
                    "This chat loads as soon as the gateway answers.")));
    VBox.setVgrow(body, Priority.ALWAYS);
    body.setMinHeight(0);
    earlier.managedProperty().bind(earlier.visibleProperty());
    earlier.setMaxWidth(Double.MAX_VALUE);
    getChildren().addAll(earlier, body);
    view.subscribe(this::show);
  }

  private static boolean isEmpty(ChatView chat) {
    return chat.history().isEmpty()
        && chat.outbox().isEmpty()
        && chat.running() == null
        && chat.lastResult() == null;
  }

  private void show(ChatView next) {
    boolean fresh = !next.id().equals(chat.id()) || chat.history().isEmpty();
    boolean jump = !next.id().equals(chat.id()) || next.outbox().size() > chat.outbox().size();
    if (fresh || firstEntry >= next.history().size()) {
      firstEntry = Math.max(0, next.history().size() - PAGE);
    }
    chat = next;
    render();
    if (jump) {
      area.scrollToEnd();
    }
  }

  private void showEarlier() {
    firstEntry = Math.max(0, firstEntry - PAGE);
    render();
  }

  private void render() {
    earlier.setVisible(firstEntry > 0);
    area.show(TranscriptLines.of(chat, firstEntry));
  }

  private Node buttons(Outgoing message) {
    boolean neverLeft =
        List.of(Outgoing.State.WAITING, Outgoing.State.HELD).contains(message.state());
    var row = styled(new HBox(), "actions", "message-actions");
    if (message.state().needsUser()) {
      row.getChildren()
          .add(
              button(
                  neverLeft ? "Send now" : "Send again",
                  () -> composer.sendAsIs(message),
                  Styles.SMALL));
    }
    row.getChildren()
        .addAll(
            button("Edit", () -> composer.edit(message), Styles.SMALL),
            button(
                neverLeft ? "Withdraw" : "Discard", () -> composer.discard(message), Styles.SMALL));
    return singleClicksOnly(row);
  }
}
