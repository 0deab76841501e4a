package wakeline.ui.chat.list;

import static wakeline.ui.kit.Layouts.addOnceVisible;
import static wakeline.ui.kit.Layouts.cardHeader;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.menuItem;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatListState.Row;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.SegmentedButtons;

/** Lists the chats, with the choice of which to show and the actions for several at once. */
public final class ChatListView extends VBox {

  /**
   * What the list asks of the chat pane.
   *
   * @param menu acts on the open chat, which a right click opens first
   */
  public record Actions(
      Consumer<String> open,
      Runnable focusInput,
      Runnable newChat,
      Runnable search,
      Consumer<List<Row>> delete,
      List<MenuItem> menu) {}

  private final ObjectProperty<ChatFilter> filter = new SimpleObjectProperty<>(ChatFilter.MINE);
  private final ObservableValue<ChatListState> listState;
  private final ChatListControl list;

  public ChatListView(
      ObservableValue<ChatListState> listState,
      ObservableValue<String> openId,
      ChatListEditor editor,
      Actions actions) {
    this.listState = listState;
    list = new ChatListControl(openId, actions.open());
    ContextMenu menu = menu(editor, actions);
    list.setCellFactory(_ -> new ChatCell(menu));
    list.setOnMouseClicked(
        click -> {
          // A user who clicks a chat means to write in it, and in the list Delete deletes it.
          if (click.getButton() == MouseButton.PRIMARY
              && click.isStillSincePress()
              && selected().size() == 1
              && !click.isShortcutDown()) {
            actions.focusInput().run();
          }
        });
    list.setOnKeyPressed(
        key -> {
          switch (key.getCode()) {
            case ENTER -> actions.focusInput().run();
            case DELETE -> actions.delete().accept(selected());
            case ESCAPE -> list.selectOpenChat();
            default -> {}
          }
        });
    list.setPlaceholder(
        text(
            filter.flatMap(
                it ->
                    listState.map(
                        all ->
                            all.incomplete()
                                ? "More chats are on the gateway, and appear as they are fetched."
                                : it.whenEmpty)),
            "list-note"));
    VBox.setVgrow(list, Priority.ALWAYS);
    listState.subscribe(_ -> showRows());
    filter.subscribe(
        (_, now) -> {
          list.selectOpenChat();
          showRows();
          list.scrollTo(0);
          editor.setInView(now.kinds(), list.oldestInView().getValue());
        });
    list.oldestInView().subscribe(oldest -> editor.setInView(filter.get().kinds(), oldest));
    addStylesheet(styled(this, "sidebar", "chat-list"), ChatListView.class, "list.css");
    addOnceVisible(
        this,
        heading(actions),
        styled(
            new SegmentedButtons<>(
                filter,
                List.of(ChatFilter.MINE, ChatFilter.JOBS, ChatFilter.BOTS, ChatFilter.ALL),
                it -> it.label),
            "filters"),
        banner(listState.map(it -> Notice.warn(it.problem()).orNullIfEmpty())),
        list,
        selectionBar(editor, actions));
  }

  /** Shows the user's own chats and scrolls to the new one, which comes after all pinned ones. */
  public void showNewest() {
    filter.set(ChatFilter.MINE);
    list.selectOpenChat();
    list.scrollTo(0);
    list.revealOpenChat();
  }

  public ObservableValue<Set<String>> selectedIds() {
    return list.selection().map(rows -> rows.stream().map(Row::id).collect(Collectors.toSet()));
  }

  /** Returns the ids of the chats that are shown, from the top. */
  public List<String> chatIds() {
    return list.chatIds();
  }

  private void showRows() {
    list.show(
        ListEntry.group(
            listState.getValue().rows().stream().filter(filter.get()::shows).toList(),
            ZonedDateTime.now(ZoneId.systemDefault())));
  }

  private List<Row> selected() {
    return list.selection().getValue();
  }

  private Node heading(Actions actions) {
    Button newChat = iconButton(Feather.EDIT, "New chat", actions.newChat());
    newChat.setId("new-chat");
    Button archived =
        iconButton(
            Feather.ARCHIVE,
            "Archived chats",
            () ->
                filter.set(
                    filter.get() == ChatFilter.ARCHIVED ? ChatFilter.MINE : ChatFilter.ARCHIVED));
    Label title = growing(label("", Styles.TITLE_4));
    title.textProperty().bind(filter.map(it -> it == ChatFilter.ARCHIVED ? it.label : "Chats"));
    return styled(
        new HBox(
            title, archived, iconButton(Feather.SEARCH, "Search chats", actions.search()), newChat),
        "pane-heading");
  }

  private ContextMenu menu(ChatListEditor editor, Actions actions) {
    var menu = new ContextMenu(editor.menuItems(list.selection()).toArray(MenuItem[]::new));
    for (MenuItem item : actions.menu()) {
      item.visibleProperty().bind(list.selection().map(rows -> rows.size() == 1));
      menu.getItems().add(item);
    }
    menu.getItems().add(menuItem("Delete…", () -> actions.delete().accept(selected())));
    return menu;
  }

  private Node selectionBar(ChatListEditor editor, Actions actions) {
    Button pin = smallButton("", () -> editor.togglePinned(selected()));
    Button archive = smallButton("", () -> editor.toggleArchived(selected()));
    pin.textProperty().bind(list.selection().map(ChatListEditor::pinLabel));
    archive.textProperty().bind(list.selection().map(ChatListEditor::archiveLabel));
    var buttons =
        styled(
            new FlowPane(
                pin, archive, smallButton("Delete…", () -> actions.delete().accept(selected()))),
            "actions");
    buttons.setPrefWrapLength(0);
    var bar =
        new VBox(
            cardHeader(
                text(list.selection().map(rows -> rows.size() + " selected")),
                closeButton("Clear the selection", list::selectOpenChat)),
            buttons);
    return shownWhen(list.selection().map(rows -> rows.size() > 1), styled(bar, "selection-bar"));
  }
}
