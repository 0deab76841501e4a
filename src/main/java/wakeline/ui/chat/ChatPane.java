package wakeline.ui.chat;

import static wakeline.ui.kit.Interactions.interceptKey;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.menuItem;
import static wakeline.ui.kit.Widgets.styled;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import wakeline.chat.ChatService;
import wakeline.chat.model.Request;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatView;
import wakeline.download.DownloadService;
import wakeline.ui.chat.composer.Composer;
import wakeline.ui.chat.composer.ComposerViewModel;
import wakeline.ui.chat.composer.LocalCommands;
import wakeline.ui.chat.composer.ObservedChat;
import wakeline.ui.chat.list.ChatListEditor;
import wakeline.ui.chat.list.ChatListView;
import wakeline.ui.chat.list.SearchView;
import wakeline.ui.chat.media.Media;
import wakeline.ui.chat.request.RequestPanel;
import wakeline.ui.chat.rewind.RewindQuestionPanel;
import wakeline.ui.chat.rewind.RewindViewModel;
import wakeline.ui.kit.FxBridge;

/** The list of chats beside the open one. Its public methods act on the chat that is open. */
public final class ChatPane extends BorderPane {
  private final ObservedChat chat;
  private final ObservableValue<ChatListState> listState;
  private final ComposerViewModel model;
  private final ChatHeader header;
  private final DeleteConfirmation deleteConfirmation;
  private final Composer composer;
  private final RequestPanel requests;
  private final ChatNotices notices;
  private final TranscriptView transcript;
  private final ChatListView list;
  private final ChatListEditor editor;
  private final RewindViewModel rewinds;
  private final ObservableValue<List<ChatListState.Row>> openRow;
  private final Supplier<SearchView> search;

  public ChatPane(
      ChatService chats, DownloadService downloads, FxBridge bridge, Supplier<SearchView> search) {
    this.search = search;
    listState = bridge.observe(chats.listState());
    chat = new ObservedChat(chats, bridge);
    model = new ComposerViewModel(chat, InstantSource.system());
    editor = new ChatListEditor(chat, model);
    rewinds = new RewindViewModel(chat, model);
    var media =
        new Media(downloads, chat.actions(), chat.composerState(), bridge, model::showNotice);
    openRow =
        chat.id()
            .flatMap(
                id ->
                    listState.map(
                        all -> all.rows().stream().filter(row -> row.id().equals(id)).toList()));
    List<MenuItem> menu =
        Stream.of(
                editor.menuItems(openRow),
                menuItems(),
                historyItems(),
                List.of(menuItem("Delete…", this::deleteChat)))
            .flatMap(List::stream)
            .toList();
    header = new ChatHeader(chat, model, menu, this::focusComposer);
    deleteConfirmation = new DeleteConfirmation(chat, model, this::focusComposer);
    composer =
        new Composer(
            chat,
            model,
            media,
            new LocalCommands(
                this::newChat,
                header::rename,
                rewinds::undo,
                rewinds::regenerateLast,
                rewinds::branchWhole,
                rewinds::compress));
    requests =
        new RequestPanel(
            chat.view().map(ChatView::requests), this::answer, composer::isFocusedAndEmpty);
    notices =
        new ChatNotices(chat, listState, model::open, requests::focusWaiting, deleteConfirmation);

    transcript = new TranscriptView(chat, model, media, rewinds);
    var listActions =
        new ChatListView.Actions(
            model::open, this::focusInput, this::newChat, this::search, this::delete, menuItems());
    list = new ChatListView(listState, chat.id(), editor, listActions);
    list.selectedIds().subscribe(deleteConfirmation::onSelectionChanged);

    List<Node> docked = new ArrayList<>(composer.dockedNodes());
    docked.add(new RewindQuestionPanel(rewinds, this::focusComposer));
    var dock = new ComposerDock(requests, docked);
    var conversation =
        styled(new VBox(header, notices, transcript, dock, composer), "conversation");
    composer.acceptDropsOn(conversation);
    addStylesheet(this, ChatPane.class, "chat.css");
    addStylesheet(this, Media.class, "media.css");
    setLeft(list);
    // The search leaves this pane when it opens a hit on another gateway.
    leftProperty()
        .subscribe(
            (_, left) -> {
              if (left == null) {
                bridge.execute(() -> setLeft(getLeft() == null ? list : getLeft()));
              }
            });
    setCenter(conversation);
    addEventFilter(KeyEvent.KEY_PRESSED, composer.repeatedEnterFilter());
    // A click on a chat moves the focus to the message box, so F2 must work outside the list too.
    interceptKey(this, KeyCode.F2, this::renameChat);
  }

  /** Only now may the open chat be attached, which on old Hermes takes it from another client. */
  public void onShown() {
    chat.service().setOnScreen(true);
    focusComposer();
  }

  public void newChat() {
    model.openNew();
    list.showNewest();
    focusComposer();
  }

  public void open(String chatId) {
    model.open(chatId);
    focusInput();
  }

  /** Focuses the message box, or the password field of a request that waits. */
  private void focusInput() {
    focusComposer();
    model.whenChatOpen(_ -> requests.focusSecretField());
  }

  /** Opens the chat below the open one in the list, or the first after the last. */
  public void nextChat() {
    openNeighbour(1);
  }

  public void previousChat() {
    openNeighbour(-1);
  }

  public void renameChat() {
    header.rename("");
  }

  /** Asks the user to confirm first. */
  public void deleteChat() {
    model.whenChatOpen(_ -> deleteConfirmation.show(composer.hasDraft()));
  }

  private void delete(List<ChatListState.Row> rows) {
    if (rows.size() == 1) {
      // The row is the open chat, or the one that is being opened.
      model.open(rows.getFirst().id());
      deleteChat();
    } else if (!rows.isEmpty()) {
      deleteConfirmation.show(rows, editor::delete);
    }
  }

  public void togglePinned() {
    model.whenChatOpen(_ -> editor.togglePinned(openRow.getValue()));
  }

  public void toggleArchived() {
    model.whenChatOpen(_ -> editor.toggleArchived(openRow.getValue()));
  }

  public void editLastMessage() {
    model.whenChatOpen(_ -> rewinds.editLast());
  }

  public void regenerateLastReply() {
    model.whenChatOpen(_ -> rewinds.regenerateLast());
  }

  public void undoLastTurn() {
    model.whenChatOpen(_ -> rewinds.undo(1));
  }

  public void branchChat() {
    model.whenChatOpen(_ -> rewinds.branchWhole());
  }

  public void compressChat() {
    model.whenChatOpen(_ -> rewinds.compress(""));
  }

  public void exportChat() {
    ChatExportDialog.show(getScene().getWindow(), chat, model::showNotice);
  }

  /** Shows the search in place of the chat list. */
  public void search() {
    showSearch();
    search.get().restart();
  }

  private void showSearch() {
    setLeft(search.get());
    search.get().onShown(this::closeSearch);
  }

  public void attachFiles() {
    composer.chooseFiles();
  }

  public void pickModel() {
    composer.pickModel();
  }

  public void stopTurn() {
    if (chat.current().running() != null) {
      model.stop();
    }
  }

  /** Puts the focus on a request that waits, in this chat or else in another. */
  public void focusRequest() {
    if (!requests.focusWaiting()) {
      notices.openWaitingChat();
    }
  }

  public void focusComposer() {
    composer.focus();
  }

  private void answer(String requestId, Request.Answer answer) {
    chat.service().answer(chat.current().id(), requestId, answer);
    focusComposer();
  }

  public void openHit(SearchHit hit, SearchQuery query) {
    if (!search.get().equals(getLeft())) {
      showSearch();
    }
    model.open(hit.chatId());
    transcript.reveal(hit, query);
  }

  private void closeSearch() {
    focusComposer();
    setLeft(list);
  }

  /** Creates new items at each call, because an item can be in only one menu. */
  private List<MenuItem> menuItems() {
    MenuItem rename = menuItem("Rename", this::renameChat);
    MenuItem export = menuItem("Export as Markdown…", this::exportChat);
    rename.disableProperty().bind(chat.composerState().map(it -> !it.established()));
    export.disableProperty().bind(rename.disableProperty());
    return List.of(rename, export);
  }

  private List<MenuItem> historyItems() {
    MenuItem undo = menuItem("Undo the last turn…", this::undoLastTurn);
    MenuItem branch = menuItem("Branch", this::branchChat);
    MenuItem compress = menuItem("Compress…", this::compressChat);
    undo.disableProperty()
        .bind(chat.composerState().map(it -> !it.established() || !it.canRewind()));
    branch.disableProperty().bind(undo.disableProperty());
    compress.disableProperty().bind(chat.composerState().map(it -> !it.established()));
    return List.of(new SeparatorMenuItem(), undo, branch, compress, new SeparatorMenuItem());
  }

  private void openNeighbour(int offset) {
    List<String> ids = list.chatIds();
    if (!ids.isEmpty()) {
      open(ids.get(Math.floorMod(ids.indexOf(chat.current().id()) + offset, ids.size())));
    }
  }
}
