package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.time.InstantSource;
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

  public ChatPane(Chats chats, FxBridge bridge) {
    this.chats = chats;
    ObservableValue<Overview> overview = bridge.observe(chats.overview());
    ObservableValue<ChatView> chat = bridge.observe(chats.view());
    var model = new ComposerViewModel(chats, chat, bridge, InstantSource.system());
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

  public void focusComposer() {
    composer.focus();
  }
}
