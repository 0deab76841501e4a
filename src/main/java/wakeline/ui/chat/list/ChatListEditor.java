package wakeline.ui.chat.list;

import static wakeline.ui.kit.Widgets.menuItem;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.MenuItem;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;
import wakeline.chat.view.ChatListState.Row;
import wakeline.link.CallResult;
import wakeline.ui.chat.composer.ComposerViewModel;
import wakeline.ui.chat.composer.FailureNotices;
import wakeline.ui.chat.composer.ObservedChat;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;

/** Pins, archives and deletes chats, one after another. It stops at the first that fails. */
public final class ChatListEditor {
  private final ObservedChat chat;
  private final ComposerViewModel notices;

  public ChatListEditor(ObservedChat chat, ComposerViewModel notices) {
    this.chat = chat;
    this.notices = notices;
  }

  /** Creates new items at each call, because an item can be in only one menu. */
  public List<MenuItem> menuItems(ObservableValue<List<Row>> rows) {
    MenuItem pin = menuItem("", () -> togglePinned(rows.getValue()));
    MenuItem archive = menuItem("", () -> toggleArchived(rows.getValue()));
    pin.textProperty().bind(rows.map(ChatListEditor::pinLabel));
    archive.textProperty().bind(rows.map(ChatListEditor::archiveLabel));
    return List.of(pin, archive);
  }

  static String pinLabel(List<Row> rows) {
    return arePinned(rows) ? "Unpin" : "Pin";
  }

  static String archiveLabel(List<Row> rows) {
    return areArchived(rows) ? "Unarchive" : "Archive";
  }

  public void togglePinned(List<Row> rows) {
    boolean pin = !arePinned(rows);
    each(
        rows,
        0,
        pin ? "pinned" : "unpinned",
        (row, done) -> chat.service().listActions().setPinned(row.id(), pin, done));
  }

  public void toggleArchived(List<Row> rows) {
    boolean archive = !areArchived(rows);
    each(
        rows,
        0,
        archive ? "archived" : "unarchived",
        (row, done) -> chat.service().listActions().setArchived(row.id(), archive, done));
  }

  /** The user must have agreed to lose each row's unsent messages. */
  public void delete(List<Row> rows) {
    // Deleting the open chat opens another, which must not be one that is about to go.
    List<Row> openLast =
        rows.stream()
            .sorted(Comparator.comparing(row -> row.id().equals(chat.current().id())))
            .toList();
    each(
        openLast, 0, "deleted", (row, done) -> chat.actions().delete(row.id(), row.unsent(), done));
  }

  void setInView(Set<ChatOrigin.Kind> kinds, Instant oldest) {
    chat.service().listActions().setInView(kinds, oldest);
  }

  private void each(
      List<Row> rows,
      int index,
      String participle,
      BiConsumer<Row, Consumer<CallResult<Boolean>>> action) {
    if (index == rows.size()) {
      return;
    }
    Row row = rows.get(index);
    action.accept(
        row,
        chat.bridge()
            .onFxThread(
                result -> {
                  if (result instanceof CallResult.Ok) {
                    each(rows, index + 1, participle, action);
                  } else if (rows.size() == 1) {
                    notices.showFailure(result, "chat", participle);
                  } else {
                    Notice failure =
                        FailureNotices.of(
                            result,
                            "chat " + Texts.quoted(Texts.chatTitle(row.title())),
                            participle);
                    notices.showNotice(
                        Notice.warn(
                            "%d of %d chats were %s. %s"
                                .formatted(index, rows.size(), participle, failure.text())));
                  }
                }));
  }

  private static boolean arePinned(List<Row> rows) {
    return !rows.isEmpty() && rows.stream().allMatch(Row::isPinned);
  }

  private static boolean areArchived(List<Row> rows) {
    return !rows.isEmpty() && rows.stream().allMatch(row -> row.state() != ListedChat.State.LISTED);
  }
}
