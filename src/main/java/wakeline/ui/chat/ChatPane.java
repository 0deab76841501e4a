package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.time.InstantSource;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import wakeline.chat.ChatView;
import wakeline.chat.Chats;
import wakeline.chat.Overview;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.ui.kit.Widgets;

/** The list of chats beside the open one. All of it works offline. */
public final class ChatPane extends BorderPane {
  private final Chats chats;
  private final Composer composer;
  private final ComposerViewModel model;
  private final ObservableValue<Overview> overview;
  private final ObservableValue<ChatView> chat;

  public ChatPane(Chats chats, FxBridge bridge) {
    this.chats = chats;
    overview = bridge.observe(chats.overview());
    chat = bridge.observe(chats.view());
    model = new ComposerViewModel(chats, chat, bridge, InstantSource.system());
    composer = new Composer(model, chat.map(it -> it.running() != null));
    // Until the store has answered there is no chat for typed text to belong to.
    composer.disableProperty().bind(chat.map(it -> it.id().isEmpty()));
    composer.disabledProperty().subscribe(composer::focus);

    var title = styled(new Label(), Styles.TITLE_4);
    title.textProperty().bind(chat.map(it -> ChatListView.titleOr(it.title())));
    var transcript = new TranscriptView(chat, model);
    VBox.setVgrow(transcript, Priority.ALWAYS);
    var notices =
        new VBox(
            new AwayCard(overview.map(Overview::away), chats::open, chats::dismissAway),
            banner(
                chat.map(
                    it -> it.problem().isEmpty() ? null : new Notice(Tone.WARN, it.problem()))));
    var requests =
        new RequestPanel(
            chat.map(ChatView::requests),
            (id, answer) -> chats.answer(chat.getValue().id(), id, answer));

    Widgets.addStylesheet(this, ChatPane.class, "chat.css");
    setLeft(new ChatListView(overview, chat.map(ChatView::id), chats::open, this::newChat));
    setCenter(
        styled(
            new VBox(
                styled(new HBox(title), "pane-heading"),
                styled(notices, "notices"),
                transcript,
                requests,
                composer),
            "conversation"));
  }

  public void newChat() {
    chats.openNew(_ -> {});
    focusComposer();
  }

  public void open(String chatId) {
    chats.open(chatId);
    focusComposer();
  }

  /** Opens the chat below the open one in the list, or the first after the last. */
  public void nextChat() {
    step(1);
  }

  public void previousChat() {
    step(-1);
  }

  public void stopTurn() {
    if (chat.getValue().running() != null) {
      model.stop();
    }
  }

  private void step(int by) {
    List<String> ids = overview.getValue().rows().stream().map(Overview.Row::id).toList();
    if (!ids.isEmpty()) {
      open(ids.get(Math.floorMod(ids.indexOf(chat.getValue().id()) + by, ids.size())));
    }
  }

  public void focusComposer() {
    composer.focus();
  }
}
