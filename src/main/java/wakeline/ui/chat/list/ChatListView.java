package wakeline.ui.chat.list;

import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatListState.Activity;
import wakeline.chat.view.ChatListState.Row;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.Tone;

/**
 * Lists the chats. The selection follows the open chat, and only a change by the user opens one.
 */
public final class ChatListView extends VBox {
  /** What the list asks of the chat pane. The menu and the deletion act on the open chat. */
  public record Actions(
      Consumer<String> open,
      Runnable focusInput,
      Runnable newChat,
      Runnable search,
      Runnable delete,
      List<MenuItem> menu) {}

  private final ListView<Row> list = new ListView<>();
  private boolean syncing;

  public ChatListView(
      ObservableValue<ChatListState> listState, ObservableValue<String> openId, Actions actions) {
    list.setId("chats");
    list.setAccessibleText("Chats");
    // A right click selects its row first, and so opens the chat that the menu acts on.
    var menu = new ContextMenu(actions.menu().toArray(MenuItem[]::new));
    list.setCellFactory(_ -> new RowCell(menu));
    list.setOnMouseClicked(
        click -> {
          // A user who clicks a chat means to write in it, and in the list Delete deletes it.
          if (click.getButton() == MouseButton.PRIMARY && click.isStillSincePress()) {
            actions.focusInput().run();
          }
        });
    list.setOnKeyPressed(
        key -> {
          switch (key.getCode()) {
            case ENTER -> actions.focusInput().run();
            case DELETE -> actions.delete().run();
            default -> {}
          }
        });
    list.getSelectionModel()
        .selectedItemProperty()
        .subscribe(
            (_, row) -> {
              if (!syncing && row != null) {
                actions.open().accept(row.id());
              }
            });
    listState.subscribe(now -> sync(now, openId.getValue()));
    openId.subscribe(id -> sync(listState.getValue(), id));
    VBox.setVgrow(list, Priority.ALWAYS);

    var newChat = iconButton(Feather.EDIT, "New chat", actions.newChat());
    newChat.setId("new-chat");
    Button search = iconButton(Feather.SEARCH, "Search chats", actions.search());
    addStylesheet(styled(this, "sidebar", "chat-list"), ChatListView.class, "list.css");
    getChildren()
        .addAll(
            styled(
                new HBox(text("Chats", Styles.TITLE_4), spacer(), search, newChat), "pane-heading"),
            banner(listState.map(it -> Notice.warn(it.problem()).orNullIfEmpty())),
            list);
  }

  private void sync(ChatListState listState, String openId) {
    syncing = true;
    if (!list.getItems().equals(listState.rows())) {
      list.getItems().setAll(listState.rows());
    }
    listState.rows().stream()
        .filter(row -> row.id().equals(openId))
        .forEach(list.getSelectionModel()::select);
    syncing = false;
  }

  private static final class RowCell extends ListCell<Row> {
    private static final PseudoClass UNREAD = PseudoClass.getPseudoClass("unread");

    private final ContextMenu menu;
    private final FontIcon statusIcon = Icons.blank();
    private final Label title = label("", "title");
    private final Label detail = label("", "detail");
    private final VBox content = styled(new VBox(title, detail), "chat-row");

    RowCell(ContextMenu menu) {
      this.menu = menu;
      // With no width of its own the cell takes the list's, and long titles end in an ellipsis.
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Row row, boolean empty) {
      super.updateItem(row, empty);
      setGraphic(row == null ? null : content);
      setContextMenu(row == null ? null : menu);
      if (row != null) {
        content.pseudoClassStateChanged(UNREAD, row.unread());
        icon(row).ifPresent(statusIcon::setIconCode);
        detail.setGraphic(icon(row).isPresent() ? statusIcon : null);
        title.setText(Texts.chatTitle(row.title()));
        detail.setText(detail(row));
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

    private static String detail(Row row) {
      return switch (row.activity()) {
        case NEEDS_USER -> "Needs you";
        case RUNNING -> "Working…";
        case IDLE ->
            row.unsent() > 0
                ? row.unsent() + " waiting"
                : row.unread() ? "Unread" : lastActive(row);
      };
    }

    private static String lastActive(Row row) {
      ZonedDateTime at = row.activeAt().atZone(ZoneId.systemDefault());
      return at.format(
          at.toLocalDate().equals(LocalDate.now(at.getZone()))
              ? DateTimeFormatter.ofLocalizedTime(FormatStyle.SHORT)
              : DateTimeFormatter.ofLocalizedDate(FormatStyle.MEDIUM));
    }
  }
}
