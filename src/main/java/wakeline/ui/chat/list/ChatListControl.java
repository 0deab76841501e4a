package wakeline.ui.chat.list;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;
import wakeline.chat.view.ChatListState.Row;
import wakeline.ui.chat.list.ListEntry.ChatEntry;

/**
 * The scrolling part of the chat list. The selection follows the open chat unless the user has
 * selected several, and only a change by the user opens one.
 */
final class ChatListControl extends ListView<ListEntry> {
  /** Rows are fetched this far ahead of the scrolling. */
  private static final int LOOK_AHEAD = 5;

  private final ObservableValue<String> openId;
  private final Consumer<String> open;
  private final ObjectProperty<List<Row>> selection = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Instant> oldestInView = new SimpleObjectProperty<>(Instant.MAX);
  private @Nullable VirtualFlow<?> flow;
  private boolean syncing;

  /** A new chat can be open before its row is listed, and a row has no place before a layout. */
  private boolean revealPending;

  ChatListControl(ObservableValue<String> openId, Consumer<String> open) {
    this.openId = openId;
    this.open = open;
    setId("chats");
    setAccessibleText("Chats");
    getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    getSelectionModel().getSelectedIndices().subscribe(this::onSelected);
    addEventFilter(KeyEvent.KEY_PRESSED, this::skipHeading);
    openId.subscribe(
        (_, id) -> {
          // Deleting several chats opens others meanwhile.
          if (selection.get().size() <= 1) {
            select(Set.of(id));
            revealOpenChat();
          }
        });
  }

  ObservableValue<List<Row>> selection() {
    return selection;
  }

  /**
   * Gives the time down to which rows are needed, which is {@link Instant#MIN} at the list's end.
   */
  ObservableValue<Instant> oldestInView() {
    return oldestInView;
  }

  void show(List<ListEntry> entries) {
    if (!getItems().equals(entries)) {
      Set<String> selected = selection.get().stream().map(Row::id).collect(Collectors.toSet());
      syncing = true;
      getItems().setAll(entries);
      boolean severalRemain = rowsIn(entries).map(Row::id).filter(selected::contains).count() > 1;
      select(severalRemain ? selected : Set.of(openId.getValue()));
    }
    requestLayout();
  }

  void selectOpenChat() {
    select(Set.of(openId.getValue()));
  }

  /** Scrolls to the open chat as soon as it is listed. */
  void revealOpenChat() {
    revealPending = true;
    requestLayout();
  }

  List<String> chatIds() {
    return rowsIn(getItems()).map(Row::id).toList();
  }

  private void select(Set<String> ids) {
    syncing = true;
    int[] indices =
        IntStream.range(0, getItems().size())
            .filter(i -> getItems().get(i) instanceof ChatEntry(Row row) && ids.contains(row.id()))
            .toArray();
    if (!Arrays.stream(indices).boxed().toList().equals(getSelectionModel().getSelectedIndices())) {
      getSelectionModel().clearSelection();
      if (indices.length > 0) {
        getSelectionModel()
            .selectIndices(indices[0], Arrays.copyOfRange(indices, 1, indices.length));
      }
    }
    syncing = false;
    selection.set(rowsIn(getSelectionModel().getSelectedItems()).toList());
  }

  /** Scrolls to the chat if it is out of view, with the line above it, which may be its heading. */
  void reveal(String id) {
    int index =
        IntStream.range(0, getItems().size())
            .filter(i -> getItems().get(i) instanceof ChatEntry(Row row) && row.id().equals(id))
            .findFirst()
            .orElse(-1);
    if (index >= 0 && flow != null && !isInView(flow, index)) {
      scrollTo(index - 1);
    }
  }

  /** A row that is cut off counts while the pointer is here, so that a click does not move it. */
  private boolean isInView(VirtualFlow<?> shown, int index) {
    IndexedCell<?> cell = shown.getVisibleCell(index);
    return cell != null
        && (isHover()
            || (cell.getLayoutY() >= 0
                && cell.getLayoutY() + cell.getHeight() <= shown.getHeight()));
  }

  private void onSelected() {
    List<Row> rows = rowsIn(getSelectionModel().getSelectedItems()).toList();
    if (!syncing) {
      selection.set(rows);
      if (rows.size() == 1) {
        open.accept(rows.getFirst().id());
      }
    }
  }

  private void skipHeading(KeyEvent key) {
    int step = key.getCode() == KeyCode.DOWN ? 1 : key.getCode() == KeyCode.UP ? -1 : 0;
    int next = getFocusModel().getFocusedIndex() + step;
    if (step != 0
        && !key.isShiftDown()
        && next >= 0
        && next < getItems().size()
        && getItems().get(next) instanceof ListEntry.Heading) {
      key.consume();
      if (next + step >= 0 && getItems().get(next + step) instanceof ChatEntry(Row row)) {
        getSelectionModel().clearAndSelect(next + step);
        reveal(row.id());
      }
    }
  }

  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    if (flow == null && lookup(".virtual-flow") instanceof VirtualFlow<?> found) {
      flow = found;
      found.positionProperty().subscribe((_, _) -> requestLayout());
    }
    if (flow != null) {
      flow.layout();
      if (revealPending && chatIds().contains(openId.getValue())) {
        revealPending = false;
        reveal(openId.getValue());
        flow.layout();
      }
      IndexedCell<?> last = flow.getLastVisibleCell();
      int from =
          last == null
              ? getItems().size()
              : Math.min(last.getIndex() + LOOK_AHEAD, getItems().size());
      oldestInView.set(
          rowsIn(getItems().subList(from, getItems().size()))
              .filter(row -> !row.isPinned())
              .findFirst()
              .map(Row::activeAt)
              .orElse(Instant.MIN));
    }
  }

  private static Stream<Row> rowsIn(List<ListEntry> entries) {
    return entries.stream()
        .flatMap(it -> it instanceof ChatEntry(Row row) ? Stream.of(row) : Stream.empty());
  }
}
