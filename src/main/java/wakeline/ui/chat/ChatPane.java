package wakeline.ui.chat;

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
import wakeline.chat.ChatView;
import wakeline.chat.Chats;
import wakeline.chat.Composing;
import wakeline.chat.Overview;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Widgets;

/** The list of chats beside the open one. Its public methods act on the chat that is open. */
public final class ChatPane extends BorderPane {
  /** The shortcut that the window gives to {@link #focusRequest}. */
  public static final KeyCombination ANSWER_KEY =
      new KeyCodeCombination(KeyCode.J, KeyCombination.SHORTCUT_DOWN);

  private final Chats chats;
  private final ObservableValue<Overview> overview;
  private final ObservableValue<ChatView> chat;
  private final ObservableValue<Composing> composing;
  private final ComposerViewModel model;
  private final Composer composer;
  private final ModelPicker models;
  private final RequestPanel requests;
  private final ChatHeading heading;
  private final DeleteCard deleteCard;
  private final ChatNotices notices;
  private final ChatListView list;
  private final TranscriptView transcript;
  private final FxBridge bridge;

  public ChatPane(Chats chats, FxBridge bridge) {
    this.chats = chats;
    this.bridge = bridge;
    ChatActions actions = chats.actions();
    overview = bridge.observe(chats.overview());
    composing = bridge.observe(actions.composing());
    chat = bridge.observe(chats.view());
    model = new ComposerViewModel(chats, chat, bridge, InstantSource.system());
    heading = new ChatHeading(actions, chat, bridge, model, this::focusComposer);
    deleteCard = new DeleteCard(actions, chat, bridge, model::report, this::focusComposer);
    models =
        new ModelPicker(
            new ModelViewModel(actions, composing, bridge, model::report), this::focusComposer);
    var own = new CommandsViewModel.Own(this::newChat, models::open, heading::rename);
    var commands = new CommandsViewModel(actions, model, bridge, own);
    var files = new TrayViewModel(actions, composing, bridge, model);
    composer =
        new Composer(model, commands, files, chat.map(it -> it.running() != null), modelButton());
    List<Node> docked =
        new ArrayList<>(
            ComposerNotes.of(chats, chat, composing, bridge.observe(chats.holdReason()), commands));
    docked.add(models);
    docked.addAll(composer.extras());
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
            () -> composer.wouldGetTheKeys() && model.unentered().isBlank());

    notices = new ChatNotices(chats, overview, chat, model::open, requests::focusWaiting);
    notices.getChildren().addFirst(deleteCard);

    transcript = new TranscriptView(chat, model);
    VBox.setVgrow(transcript, Priority.ALWAYS);
    // It gets only the room that is left, so nothing else shrinks for its sake.
    transcript.setMinHeight(0);
    transcript.setPrefHeight(0);
    transcript
        .layoutBoundsProperty()
        .subscribe(it -> transcript.setClip(new Rectangle(it.getWidth(), it.getHeight())));
    heading.addBeside(new UsageLabel(chat.map(ChatView::usage)), moreButton());
    var conversation = new VBox(heading, notices, transcript, new Dock(requests, docked), composer);
    composer.tray().takeDropsOn(conversation);
    Widgets.addStylesheet(this, ChatPane.class, "chat.css");
    list = new ChatListView(overview, chat.map(ChatView::id), model::open, this);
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
    focusWriting();
  }

  /** Goes to the message box, or to the field of a password that the chat waits for. */
  void focusWriting() {
    focusComposer();
    model.inChat(_ -> requests.guardSecret());
  }

  /** Opens the chat below the open one in the list, or the first after the last. */
  public void nextChat() {
    step(1);
  }

  public void previousChat() {
    step(-1);
  }

  public void renameChat() {
    heading.rename("");
  }

  /** Asks first. */
  public void deleteChat() {
    model.inChat(
        _ ->
            deleteCard.ask(
                !model.text().get().isBlank() || !composing.getValue().tray().isEmpty()));
  }

  public void exportChat() {
    ChatView open = chat.getValue();
    ChatExport.ask(
        getScene().getWindow(),
        chats.archive(),
        open.id(),
        ChatListView.titleOr(open.title()),
        bridge,
        model::report);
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
    composer.tray().choose();
  }

  public void pickModel() {
    models.open("");
  }

  public void stopTurn() {
    if (chat.getValue().running() != null) {
      model.stop();
    }
  }

  /** Puts the focus on a request that waits, in this chat or else in another. */
  public void focusRequest() {
    if (!requests.focusWaiting()) {
      notices.openAskingChat();
    }
  }

  public void focusComposer() {
    composer.focus();
  }

  /** The things that can be done to the open chat, as new items for a menu. */
  List<MenuItem> menuItems() {
    MenuItem rename = item("Rename", this::renameChat);
    MenuItem export = item("Export as Markdown…", this::exportChat);
    rename.disableProperty().bind(composing.map(it -> !it.established()));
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
    button.textProperty().bind(composing.map(it -> it.model().isEmpty() ? "Model" : it.model()));
    button.accessibleTextProperty().bind(composing.map(it -> "Choose the model. " + it.model()));
    return button;
  }

  private void step(int by) {
    List<String> ids = overview.getValue().rows().stream().map(Overview.Row::id).toList();
    if (!ids.isEmpty()) {
      open(ids.get(Math.floorMod(ids.indexOf(chat.getValue().id()) + by, ids.size())));
    }
  }
}
