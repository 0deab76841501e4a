package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.ChatActions;
import wakeline.chat.ChatService;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.ComposerState;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Texts;

/** The list of chats beside the open one. Its public methods act on the chat that is open. */
public final class ChatPane extends BorderPane {
  /** The shortcut that the window gives to {@link #focusRequest}. */
  public static final KeyCombination ANSWER_KEY =
      new KeyCodeCombination(KeyCode.J, KeyCombination.SHORTCUT_DOWN);

  private final ChatService chats;
  private final ObservableValue<ChatListState> listState;
  private final ObservableValue<ChatView> chat;
  private final ObservableValue<ComposerState> composerState;
  private final ComposerViewModel model;
  private final Composer composer;
  private final ModelPicker modelPicker;
  private final RequestPanel requests;
  private final ChatHeader header;
  private final DeleteConfirmation deleteConfirmation;
  private final ChatNotices notices;
  private final ChatListView list;
  private final TranscriptView transcript;
  private final FxBridge bridge;

  public ChatPane(ChatService chats, FxBridge bridge) {
    this.chats = chats;
    this.bridge = bridge;
    ChatActions actions = chats.actions();
    listState = bridge.observe(chats.listState());
    composerState = bridge.observe(actions.composerState());
    chat = bridge.observe(chats.view());
    model = new ComposerViewModel(chats, chat, bridge, InstantSource.system());
    header = new ChatHeader(actions, chat, bridge, model, this::focusComposer);
    deleteConfirmation =
        new DeleteConfirmation(actions, chat, bridge, model::showNotice, this::focusComposer);
    modelPicker =
        new ModelPicker(
            new ModelPickerViewModel(actions, composerState, bridge, model::showNotice),
            this::focusComposer);
    var localActions =
        new CommandsViewModel.LocalActions(this::newChat, modelPicker::open, header::rename);
    var commands = new CommandsViewModel(actions, model, bridge, localActions);
    var attachments = new AttachmentsViewModel(actions, composerState, bridge, model);
    composer =
        new Composer(
            model, commands, attachments, chat.map(it -> it.running() != null), modelButton());
    List<Node> docked =
        new ArrayList<>(
            ComposerNotices.of(
                chats, chat, composerState, bridge.observe(chats.pauseReason()), commands));
    docked.add(modelPicker);
    docked.addAll(composer.dockedNodes());
    // Until the store has answered there is no chat for typed text to belong to.
    composer.disableProperty().bind(chat.map(it -> it.id().isEmpty()));
    composer.disabledProperty().subscribe(composer::focus);
    requests =
        new RequestPanel(
            chat.map(ChatView::requests),
            (id, answer) -> {
              chats.answer(chat.getValue().id(), id, answer);
              focusComposer();
            },
            () -> composer.ownsFocus() && model.unsubmittedText().isBlank());

    notices = new ChatNotices(chats, listState, chat, model::open, requests::focusWaiting);
    notices.getChildren().addFirst(deleteConfirmation);

    transcript = new TranscriptView(chat, model);
    VBox.setVgrow(transcript, Priority.ALWAYS);
    // It gets only the room that is left, so nothing else shrinks for its sake.
    transcript.setMinHeight(0);
    transcript.setPrefHeight(0);
    transcript
        .layoutBoundsProperty()
        .subscribe(it -> transcript.setClip(new Rectangle(it.getWidth(), it.getHeight())));
    header.addBeside(new UsageLabel(chat.map(ChatView::usage)), moreButton());
    var conversation =
        new VBox(header, notices, transcript, new ComposerDock(requests, docked), composer);
    composer.attachmentBar().acceptDropsOn(conversation);
    addStylesheet(this, ChatPane.class, "chat.css");
    list = new ChatListView(listState, chat.map(ChatView::id), model::open, this);
    setLeft(list);
    setCenter(styled(conversation, "conversation"));
    addEventFilter(KeyEvent.KEY_PRESSED, composer.repeatedEnterFilter());
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          // A click on a chat moves the focus to the box, so the list cannot have this key alone.
          if (key.getCode() == KeyCode.F2) {
            renameChat();
          }
        });
  }

  public void newChat() {
    model.openNew();
    focusComposer();
  }

  public void open(String chatId) {
    model.open(chatId);
    focusInput();
  }

  /** Goes to the message box, or to the field of a password that the chat waits for. */
  void focusInput() {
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

  /** Asks first. */
  public void deleteChat() {
    model.whenChatOpen(
        _ ->
            deleteConfirmation.show(
                !model.text().get().isBlank()
                    || !composerState.getValue().attachments().isEmpty()));
  }

  public void exportChat() {
    ChatView open = chat.getValue();
    ChatExportDialog.show(
        getScene().getWindow(),
        chats.archive(),
        open.id(),
        Texts.chatTitle(open.title()),
        bridge,
        model::showNotice);
  }

  /** Searches every chat, in the place of their list. */
  public void search() {
    SearchView search =
        getLeft() instanceof SearchView shown
            ? shown
            : new SearchView(
                chats.archive(),
                bridge,
                (hit, query) -> {
                  model.open(hit.chatId());
                  transcript.reveal(hit, query);
                },
                () -> {
                  focusComposer();
                  setLeft(list);
                });
    setLeft(search);
    search.focus();
  }

  public void attachFiles() {
    composer.attachmentBar().chooseFiles();
  }

  public void pickModel() {
    modelPicker.open("");
  }

  public void stopTurn() {
    if (chat.getValue().running() != null) {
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

  /** The things that can be done to the open chat, as new items for a menu. */
  List<MenuItem> menuItems() {
    MenuItem rename = item("Rename", this::renameChat);
    MenuItem export = item("Export as Markdown…", this::exportChat);
    rename.disableProperty().bind(composerState.map(it -> !it.established()));
    export.disableProperty().bind(rename.disableProperty());
    return List.of(rename, export, item("Delete…", this::deleteChat));
  }

  private static MenuItem item(String name, Runnable action) {
    var item = new MenuItem(name);
    item.setOnAction(_ -> action.run());
    return item;
  }

  private Node moreButton() {
    var more = new MenuButton("", Icons.of(Feather.MORE_HORIZONTAL));
    more.setId("chat-menu");
    more.setAccessibleText("Chat actions");
    more.getItems().setAll(menuItems());
    return styled(more, Styles.BUTTON_ICON, Styles.FLAT, Tweaks.NO_ARROW);
  }

  private Node modelButton() {
    Button button = button("", this::pickModel, Styles.FLAT, "model-button");
    button.setId("model");
    button.setMinWidth(0);
    button.setGraphic(Icons.of(Feather.CHEVRON_UP));
    button
        .textProperty()
        .bind(composerState.map(it -> it.model().isEmpty() ? "Model" : it.model()));
    button
        .accessibleTextProperty()
        .bind(composerState.map(it -> "Choose the model. " + it.model()));
    return button;
  }

  private void openNeighbour(int offset) {
    List<String> ids = listState.getValue().rows().stream().map(ChatListState.Row::id).toList();
    if (!ids.isEmpty()) {
      open(ids.get(Math.floorMod(ids.indexOf(chat.getValue().id()) + offset, ids.size())));
    }
  }
}
