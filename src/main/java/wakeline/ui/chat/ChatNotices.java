package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.VBox;
import wakeline.chat.ChatView;
import wakeline.chat.Chats;
import wakeline.chat.Overview;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/** What stands above the transcript: news of other chats, and what is wrong with this one. */
final class ChatNotices extends VBox {
  private final Consumer<String> open;
  private final ObservableValue<Optional<Overview.Row>> asking;
  private String openedToAnswer = "";

  /** Create it after the view of the requests, which must be up to date when it is focused. */
  ChatNotices(
      Chats chats,
      ObservableValue<Overview> overview,
      ObservableValue<ChatView> chat,
      Consumer<String> open,
      Runnable focusRequest) {
    this.open = open;
    asking =
        chat.map(ChatView::id)
            .flatMap(
                openId ->
                    overview.map(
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
                asking.map(row -> row.map(ChatNotices::waitsForYou).orElse(null)),
                button("Show", this::openAskingChat, Styles.SMALL)),
            new AwayCard(overview.map(Overview::away), open, chats::dismissAway),
            banner(
                chat.map(
                    it -> it.problem().isEmpty() ? null : new Notice(Tone.WARN, it.problem()))));
  }

  /** Goes to the request that waits in another chat, if one does. */
  void openAskingChat() {
    asking
        .getValue()
        .ifPresent(
            row -> {
              openedToAnswer = row.id();
              open.accept(row.id());
            });
  }

  private static Notice waitsForYou(Overview.Row row) {
    String title = RequestPanel.quoted(ChatListView.titleOr(row.title()));
    return new Notice(Tone.WARN, "Hermes waits for your answer in " + title + ".");
  }
}
