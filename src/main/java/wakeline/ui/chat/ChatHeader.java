package wakeline.ui.chat;

import static wakeline.ui.fxinternals.TextShaping.shaped;
import static wakeline.ui.kit.Interactions.containsFocusOwner;
import static wakeline.ui.kit.Interactions.interceptKey;
import static wakeline.ui.kit.Layouts.addOnceVisible;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.view.ChatView;
import wakeline.link.CallResult;
import wakeline.ui.chat.composer.ComposerViewModel;
import wakeline.ui.chat.composer.ObservedChat;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.Widgets;

/** Shows the open chat's title, usage and menu. The title is renamed in place. */
final class ChatHeader extends HBox {
  private final ObservedChat chat;
  private final ComposerViewModel composer;
  private final Runnable focusComposer;
  private final TextField field = shaped(new TextField());
  private final BooleanProperty renaming = new SimpleBooleanProperty();

  /** This is the id of the chat being renamed, or empty while that chat is still opening. */
  private String chatId = "";

  ChatHeader(
      ObservedChat chat, ComposerViewModel composer, List<MenuItem> menu, Runnable focusComposer) {
    this.chat = chat;
    this.composer = composer;
    this.focusComposer = focusComposer;
    Label title = growing(label("", Styles.TITLE_4));
    title.textProperty().bind(chat.view().map(it -> Texts.chatTitle(it.title())));
    title.setOnMouseClicked(
        click -> {
          if (click.getClickCount() == 2) {
            rename("");
          }
        });
    field.setId("chat-title");
    field.setAccessibleText("Chat title");
    field.setOnAction(_ -> composer.whenChatOpen(_ -> save()));
    interceptKey(field, KeyCode.ESCAPE, this::endRename);
    chat.id()
        .subscribe(
            (_, _) -> {
              if (!chatId.isEmpty()) {
                renaming.set(false);
              }
            });
    var more = new MenuButton("", Icons.of(Feather.MORE_HORIZONTAL), menu.toArray(MenuItem[]::new));
    more.setId("chat-menu");
    Widgets.setTooltip(more, more::getAccessibleText);
    more.setAccessibleText("Chat actions");
    getStyleClass().addAll("pane-heading", "chat-heading");
    addOnceVisible(
        this,
        shownWhen(renaming.not(), title),
        shownWhen(renaming, growing(field)),
        new UsageLabel(chat.view().map(ChatView::usage)),
        styled(more, Styles.BUTTON_ICON, Styles.FLAT, Tweaks.NO_ARROW));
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
            field.setText(chat.current().title());
            field.selectAll();
          }
        });
  }

  /** After a failure, or if the user has typed on, the field stays open with what was typed. */
  private void save() {
    String renamedId = chatId;
    String title = field.getText();
    if (title.isBlank() || title.equals(chat.current().title())) {
      endRename();
      return;
    }
    composer.showNotice(null);
    chat.actions()
        .rename(
            renamedId,
            title,
            chat.bridge().onFxThread(result -> onRenamed(renamedId, title, result)));
  }

  private void onRenamed(String renamedId, String title, CallResult<?> result) {
    composer.showFailure(result, "chat", "renamed");
    if (result instanceof CallResult.Ok
        && renamedId.equals(chat.current().id())
        && title.equals(field.getText())) {
      endRename();
    }
  }

  /** The gateway may answer after the user has begun to type elsewhere. */
  private void endRename() {
    if (containsFocusOwner(field)) {
      focusComposer.run();
    }
    renaming.set(false);
  }
}
