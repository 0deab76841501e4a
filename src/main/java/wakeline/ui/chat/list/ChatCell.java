package wakeline.ui.chat.list;

import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;

import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;
import wakeline.chat.view.ChatListState.Activity;
import wakeline.chat.view.ChatListState.Row;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;

/** Shows a heading of the list, or a chat with its state. */
final class ChatCell extends ListCell<ListEntry> {
  private static final PseudoClass UNREAD = PseudoClass.getPseudoClass("unread");
  private static final PseudoClass HEADING = PseudoClass.getPseudoClass("heading");

  private final ContextMenu menu;
  private final FontIcon statusIcon = Icons.blank();
  private final Label title = label("", "title");
  private final Label detail = label("", "detail");
  private final VBox content = styled(new VBox(title, detail), "chat-row");

  ChatCell(ContextMenu menu) {
    this.menu = menu;
    // With no width of its own the cell takes the list's, and long titles end in an ellipsis.
    setPrefWidth(0);
  }

  @Override
  protected void updateItem(@Nullable ListEntry entry, boolean empty) {
    super.updateItem(entry, empty);
    boolean heading = entry instanceof ListEntry.Heading;
    pseudoClassStateChanged(HEADING, heading);
    setMouseTransparent(heading);
    setText(entry instanceof ListEntry.Heading(String text) ? text : null);
    setAccessibleText(getText());
    setGraphic(entry instanceof ListEntry.ChatEntry ? content : null);
    setContextMenu(entry instanceof ListEntry.ChatEntry ? menu : null);
    if (entry instanceof ListEntry.ChatEntry(Row row)) {
      content.pseudoClassStateChanged(UNREAD, row.unread());
      icon(row).ifPresent(statusIcon::setIconCode);
      detail.setGraphic(icon(row).isPresent() ? statusIcon : null);
      title.setText(Texts.chatTitle(row.title()));
      detail.setText(origin(row.origin()) + detail(row));
      (row.activity() == Activity.NEEDS_USER ? Tone.WARN : Tone.INFO).applyTo(detail);
      setAccessibleText(title.getText() + ", " + detail.getText());
    }
  }

  private static Optional<Feather> icon(Row row) {
    return switch (row.activity()) {
      case NEEDS_USER -> Optional.of(Feather.ALERT_CIRCLE);
      case RUNNING -> Optional.of(Feather.ACTIVITY);
      case IDLE -> Optional.of(Feather.MESSAGE_CIRCLE).filter(_ -> row.unread());
    };
  }

  private static String origin(ChatOrigin origin) {
    return switch (origin.kind()) {
      case OWN -> "";
      case JOB -> "Job  ·  ";
      case BOT -> Texts.oneLine(origin.source()) + "  ·  ";
    };
  }

  private static String detail(Row row) {
    if (row.activity() != Activity.IDLE) {
      return row.activity() == Activity.RUNNING ? "Working…" : "Needs you";
    }
    if (row.unsent() > 0) {
      return row.unsent() + " waiting";
    }
    if (row.state() == ListedChat.State.UNLISTED) {
      return "No longer on the gateway";
    }
    // The heading gives the day of any chat that is not pinned.
    return row.unread()
        ? "Unread"
        : row.isPinned() ? TimeText.date(row.activeAt()) : TimeText.format("HH:mm", row.activeAt());
  }
}
