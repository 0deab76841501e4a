package wakeline.ui.chat;

import static wakeline.ui.kit.Interactions.interceptKey;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import wakeline.chat.view.ChatView;
import wakeline.ui.chat.composer.ComposerViewModel;
import wakeline.ui.chat.composer.ObservedChat;
import wakeline.ui.kit.Texts;

/** Asks before the open chat is deleted, and names whatever unsent work would go with it. */
final class DeleteConfirmation extends VBox {
  private final ObservedChat chat;
  private final ComposerViewModel composer;
  private final Runnable focusComposer;

  DeleteConfirmation(ObservedChat chat, ComposerViewModel composer, Runnable focusComposer) {
    this.chat = chat;
    this.composer = composer;
    this.focusComposer = focusComposer;
    getStyleClass().addAll("panel", "delete-card");
    managedProperty().bind(visibleProperty());
    setVisible(false);
    setMinHeight(USE_PREF_SIZE);
    chat.id().subscribe((_, _) -> setVisible(false));
    interceptKey(this, KeyCode.ESCAPE, this::close);
  }

  void show(boolean hasDraft) {
    ChatView target = chat.current();
    Button cancel = button("Cancel", this::close);
    Button delete = button("Delete", () -> delete(target), Styles.DANGER);
    delete.setId("confirm-delete");
    String title = Texts.quoted(Texts.chatTitle(target.title()));
    getChildren()
        .setAll(
            text("Delete " + title + "?", Styles.TEXT_BOLD),
            text(consequences(target.outbox().size(), hasDraft)),
            actionRow(delete, cancel));
    setVisible(true);
    cancel.requestFocus();
  }

  private static String consequences(int unsent, boolean hasDraft) {
    List<String> lost = new ArrayList<>();
    if (unsent > 0) {
      lost.add(Texts.count(unsent, "unsent message"));
    }
    if (hasDraft) {
      lost.add("your draft");
    }
    return "It is deleted for good, on the gateway and on this computer"
        + (lost.isEmpty() ? "." : ", along with " + String.join(" and ", lost) + ".");
  }

  private void delete(ChatView target) {
    close();
    chat.actions()
        .delete(
            target.id(),
            target.outbox().size(),
            chat.bridge().onFxThread(result -> composer.showFailure(result, "chat", "deleted")));
  }

  private void close() {
    focusComposer.run();
    setVisible(false);
  }
}
