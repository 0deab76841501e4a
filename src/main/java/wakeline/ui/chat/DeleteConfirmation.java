package wakeline.ui.chat;

import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import wakeline.chat.ChatActions;
import wakeline.chat.view.ChatView;
import wakeline.link.CallResult;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;

/** Asks before the open chat is deleted, and names whatever unsent work would go with it. */
final class DeleteConfirmation extends VBox {
  private final ChatActions actions;
  private final ObservableValue<ChatView> chat;
  private final Executor fxThread;
  private final Consumer<Notice> showNotice;
  private final Runnable focusComposer;

  /** {@code done} takes the focus back to the message box. */
  DeleteConfirmation(
      ChatActions actions,
      ObservableValue<ChatView> chat,
      Executor fxThread,
      Consumer<Notice> showNotice,
      Runnable focusComposer) {
    this.actions = actions;
    this.chat = chat;
    this.fxThread = fxThread;
    this.showNotice = showNotice;
    this.focusComposer = focusComposer;
    getStyleClass().addAll("panel", "delete-card");
    managedProperty().bind(visibleProperty());
    setVisible(false);
    setMinHeight(USE_PREF_SIZE);
    chat.map(ChatView::id).subscribe((_, _) -> setVisible(false));
    setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ESCAPE) {
            close();
          }
        });
  }

  void show(boolean hasDraft) {
    ChatView target = chat.getValue();
    Button cancel = button("Cancel", this::close);
    Button delete = button("Delete", () -> delete(target), Styles.DANGER);
    delete.setId("confirm-delete");
    getChildren()
        .setAll(
            text("Delete " + Texts.quoted(Texts.chatTitle(target.title())) + "?", Styles.TEXT_BOLD),
            text(consequences(target.outbox().size(), hasDraft)),
            actionRow(delete, cancel));
    setVisible(true);
    cancel.requestFocus();
  }

  private static String consequences(int unsent, boolean hasDraft) {
    List<String> lost = new ArrayList<>();
    if (unsent > 0) {
      lost.add(unsent == 1 ? "1 unsent message" : unsent + " unsent messages");
    }
    if (hasDraft) {
      lost.add("your draft");
    }
    return "It is deleted for good, on the gateway and on this computer"
        + (lost.isEmpty() ? "." : ", along with " + String.join(" and ", lost) + ".");
  }

  private void delete(ChatView target) {
    close();
    actions.delete(
        target.id(),
        target.outbox().size(),
        result -> {
          if (!(result instanceof CallResult.Ok)) {
            fxThread.execute(() -> showNotice.accept(FailureNotices.of(result, "chat", "deleted")));
          }
        });
  }

  private void close() {
    focusComposer.run();
    setVisible(false);
  }
}
