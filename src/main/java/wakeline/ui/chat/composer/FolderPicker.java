package wakeline.ui.chat.composer;

import static wakeline.ui.kit.Interactions.containsFocusOwner;
import static wakeline.ui.kit.Interactions.interceptKey;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.cardHeader;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.link.CallResult;
import wakeline.ui.kit.Forms;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Widgets;

/**
 * Changes the open chat's working folder. The folder is on the gateway's machine, so its path is
 * typed.
 */
final class FolderPicker extends VBox {
  private final ObservedChat chat;
  private final Runnable onClosed;
  private final TextField path = new TextField();
  private final BooleanProperty open = new SimpleBooleanProperty();
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();

  FolderPicker(ObservedChat chat, Runnable onClosed) {
    this.chat = chat;
    this.onClosed = onClosed;
    path.setId("folder-path");
    path.setAccessibleText("Working folder");
    path.setPromptText("~/projects/site");
    path.setOnAction(_ -> use());
    styled(this, "panel", "aside")
        .getChildren()
        .addAll(
            cardHeader(text("Working folder for this chat"), closeButton("Close", this::close)),
            Forms.help("Hermes runs commands and looks for files here, on the gateway's machine."),
            actionRow(growing(path), button("Use this folder", this::use)),
            banner(notice));
    shownWhen(open, this);
    interceptKey(this, KeyCode.ESCAPE, this::close);
    chat.id().subscribe((_, _) -> close());
  }

  /** Creates the button that names the folder and opens this panel. */
  Button createButton() {
    ObservableValue<String> folder = chat.composerState().map(it -> it.settings().folder());
    Button button = button(Feather.FOLDER, "", this::open, Styles.FLAT, "setting-button");
    button.setId("folder");
    button.setMinWidth(0);
    button
        .textProperty()
        .bind(folder.map(it -> it.isEmpty() ? "Folder" : it.replaceFirst("^.*[/\\\\](?=.)", "")));
    button.accessibleTextProperty().bind(folder.map(it -> "Choose the working folder. " + it));
    Widgets.setTooltip(button, button::getAccessibleText);
    return button;
  }

  private void open() {
    notice.set(null);
    open.set(true);
    path.setText(chat.composerState().getValue().settings().folder());
    path.requestFocus();
    path.selectAll();
  }

  private void use() {
    String chatId = chat.current().id();
    // A path that was copied from a shell or a file manager often comes in quotes.
    String folder = path.getText().strip().replaceFirst("^([\"'])(.+)\\1$", "$2");
    if (folder.isEmpty()) {
      notice.set(Notice.warn("Type the folder's path."));
      return;
    }
    notice.set(Notice.info("Asking the gateway…"));
    chat.actions()
        .useFolder(
            chatId,
            folder,
            chat.bridge()
                .onFxThread(
                    result -> {
                      if (!(result instanceof CallResult.Ok)) {
                        notice.set(FailureNotices.of(result, "folder", "changed"));
                      } else if (chatId.equals(chat.current().id())) {
                        close();
                      }
                    }));
  }

  private void close() {
    if (containsFocusOwner(this)) {
      onClosed.run();
    }
    open.set(false);
  }
}
