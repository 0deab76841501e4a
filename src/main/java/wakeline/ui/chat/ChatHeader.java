package wakeline.ui.chat;

import static wakeline.ui.fxinternals.TextShaping.shaped;
import static wakeline.ui.kit.Interactions.containsFocusOwner;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.label;

import atlantafx.base.theme.Styles;
import java.util.concurrent.Executor;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import wakeline.chat.ChatActions;
import wakeline.chat.view.ChatView;
import wakeline.link.CallResult;
import wakeline.ui.kit.Texts;

/** The open chat's title, which is renamed in place, and what stands beside it. */
final class ChatHeader extends HBox {
  private final ChatActions actions;
  private final ObservableValue<ChatView> chat;
  private final Executor fxThread;
  private final ComposerViewModel composer;
  private final Runnable focusComposer;
  private final TextField field = shaped(new TextField());
  private final BooleanProperty renaming = new SimpleBooleanProperty();

  /** The chat that is being renamed. It is empty while that chat has yet to open. */
  private String chatId = "";

  /** {@code done} takes the focus back to the message box. */
  ChatHeader(
      ChatActions actions,
      ObservableValue<ChatView> chat,
      Executor fxThread,
      ComposerViewModel composer,
      Runnable focusComposer) {
    this.actions = actions;
    this.chat = chat;
    this.fxThread = fxThread;
    this.composer = composer;
    this.focusComposer = focusComposer;
    var title = label("", Styles.TITLE_4);
    title.textProperty().bind(chat.map(it -> Texts.chatTitle(it.title())));
    title.setMaxWidth(Double.MAX_VALUE);
    title.setOnMouseClicked(
        click -> {
          if (click.getClickCount() == 2) {
            rename("");
          }
        });
    field.setId("chat-title");
    field.setAccessibleText("Chat title");
    field.setOnAction(_ -> composer.whenChatOpen(_ -> save()));
    field.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ESCAPE) {
            key.consume();
            endRename();
          }
        });
    chat.map(ChatView::id)
        .subscribe(
            (_, _) -> {
              if (!chatId.isEmpty()) {
                renaming.set(false);
              }
            });
    setHgrow(title, Priority.ALWAYS);
    setHgrow(field, Priority.ALWAYS);
    getStyleClass().addAll("pane-heading", "chat-heading");
    getChildren().addAll(shownWhen(renaming.not(), title), shownWhen(renaming, field));
  }

  void addBeside(Node... nodes) {
    getChildren().addAll(nodes);
  }

  /** Saves this title, or if it is empty, lets the user type one. */
  void rename(String title) {
    chatId = "";
    field.setText(title);
    renaming.set(true);
    if (title.isEmpty()) {
      // The field takes the keys at once, even if the chat that was asked for is still opening.
      field.requestFocus();
    }
    composer.whenChatOpen(
        id -> {
          chatId = id;
          if (!title.isEmpty()) {
            save();
          } else if (field.getText().isEmpty()) {
            field.setText(chat.getValue().title());
            field.selectAll();
          }
        });
  }

  /** After a failure, or if the user has typed on, the field stays open with what was typed. */
  private void save() {
    String renamedId = chatId;
    String title = field.getText();
    if (title.isBlank() || title.equals(chat.getValue().title())) {
      endRename();
      return;
    }
    composer.showNotice(null);
    actions.rename(
        renamedId,
        title,
        result ->
            fxThread.execute(
                () -> {
                  if (!(result instanceof CallResult.Ok)) {
                    composer.showNotice(FailureNotices.of(result, "chat", "renamed"));
                  } else if (renamedId.equals(chat.getValue().id())
                      && title.equals(field.getText())) {
                    endRename();
                  }
                }));
  }

  /** The gateway may answer after the user has begun to type elsewhere. */
  private void endRename() {
    if (containsFocusOwner(field)) {
      focusComposer.run();
    }
    renaming.set(false);
  }
}
