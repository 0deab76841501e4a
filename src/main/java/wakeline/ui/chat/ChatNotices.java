package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.smallButton;

import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.VBox;
import wakeline.chat.ChatService;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatView;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;

/** What stands above the transcript: news of other chats, and what is wrong with this one. */
final class ChatNotices extends VBox {
  private final Consumer<String> openChat;
  private final ObservableValue<Optional<ChatListState.Row>> waitingChat;
  private String openedToAnswer = "";

  /** Create it after the view of the requests, which must be up to date when it is focused. */
  ChatNotices(
      ChatService chats,
      ObservableValue<ChatListState> listState,
      ObservableValue<ChatView> chat,
      Consumer<String> openChat,
      Runnable focusRequest) {
    this.openChat = openChat;
    waitingChat =
        chat.map(ChatView::id)
            .flatMap(
                openId ->
                    listState.map(
                        all ->
                            all.rows().stream()
                                .filter(row -> row.asks() && !row.id().equals(openId))
                                .findFirst()));
    chat.subscribe(
        (_, view) -> {
          if (view.id().equals(openedToAnswer)) {
            openedToAnswer = "";
            focusRequest.run();
          }
        });
    getStyleClass().add("notices");
    getChildren()
        .addAll(
            banner(
                waitingChat.map(row -> row.map(ChatNotices::waitingNotice).orElse(null)),
                smallButton("Show", this::openWaitingChat)),
            new MissedActivityCard(
                listState.map(ChatListState::away), openChat, chats::dismissAway),
            banner(chat.map(it -> Notice.warn(it.problem()).orNullIfEmpty())));
  }

  /** Goes to the request that waits in another chat, if one does. */
  void openWaitingChat() {
    waitingChat
        .getValue()
        .ifPresent(
            row -> {
              openedToAnswer = row.id();
              openChat.accept(row.id());
            });
  }

  private static Notice waitingNotice(ChatListState.Row row) {
    String title = Texts.quoted(Texts.chatTitle(row.title()));
    return Notice.warn("Hermes waits for your answer in " + title + ".");
  }
}
