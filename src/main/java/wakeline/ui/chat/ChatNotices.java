package wakeline.ui.chat;

import static wakeline.ui.kit.Layouts.addOnceVisible;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.smallButton;

import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatListState.Row;
import wakeline.ui.chat.composer.ObservedChat;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;

/**
 * Shows, above the transcript, a request that waits in another chat and any error of the open one.
 */
final class ChatNotices extends VBox {
  private final Consumer<String> openChat;
  private final ObservableValue<@Nullable Row> waitingChat;
  private String openedToAnswer = "";

  /** Must be created after the request panel, which has to be up to date when it is focused. */
  ChatNotices(
      ObservedChat chat,
      ObservableValue<ChatListState> listState,
      Consumer<String> openChat,
      Runnable focusRequest,
      DeleteConfirmation deleteConfirmation) {
    this.openChat = openChat;
    waitingChat = chat.id().flatMap(openId -> listState.map(all -> firstWaiting(all, openId)));
    chat.view()
        .subscribe(
            (_, view) -> {
              if (view.id().equals(openedToAnswer)) {
                openedToAnswer = "";
                focusRequest.run();
              }
            });
    getStyleClass().add("notices");
    addOnceVisible(
        this,
        deleteConfirmation,
        banner(
            waitingChat.map(row -> row == null ? null : waitingNotice(row)),
            smallButton("Show", this::openWaitingChat)),
        banner(chat.view().map(it -> Notice.warn(it.problem()).orNullIfEmpty())));
  }

  /** Goes to the request that waits in another chat, if one does. */
  void openWaitingChat() {
    Row row = waitingChat.getValue();
    if (row != null) {
      openedToAnswer = row.id();
      openChat.accept(row.id());
    }
  }

  private static @Nullable Row firstWaiting(ChatListState list, String openId) {
    return list.rows().stream()
        .filter(row -> row.asks() && !row.id().equals(openId))
        .findFirst()
        .orElse(null);
  }

  private static Notice waitingNotice(Row row) {
    String title = Texts.quoted(Texts.chatTitle(row.title()));
    return Notice.warn("Hermes waits for your answer in " + title + ".");
  }
}
