package wakeline.ui.chat;

import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.emptyState;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.view.ChatView;
import wakeline.desktop.Browser;
import wakeline.ui.chat.transcript.TranscriptPane;
import wakeline.ui.kit.Notice;

/** The open chat's transcript, or a word on why there is none. */
final class TranscriptView extends VBox {
  private final ComposerViewModel composer;
  private final TranscriptPane pane = new TranscriptPane(this::browse, this::buttons);
  private final ObjectProperty<@Nullable Notice> error = new SimpleObjectProperty<>();

  TranscriptView(ObservableValue<ChatView> view, ComposerViewModel composer) {
    this.composer = composer;
    var body =
        new StackPane(
            pane,
            shownWhen(
                view.map(it -> isEmpty(it) && !it.loading()),
                emptyState(
                    Feather.MESSAGE_CIRCLE,
                    "What shall we do?",
                    "Write below. If the link is down, your message waits here and goes by itself.")),
            shownWhen(
                view.map(it -> isEmpty(it) && it.loading() && !it.id().isEmpty()),
                emptyState(
                    Feather.DOWNLOAD_CLOUD,
                    "Not on this computer yet",
                    "This chat loads as soon as the gateway answers.")));
    VBox.setVgrow(body, Priority.ALWAYS);
    body.setMinHeight(0);
    getChildren().addAll(body, banner(error, closeButton("Dismiss", () -> error.set(null))));
    view.subscribe(pane::show);
  }

  /** Goes to what a search has found, once its chat is the open one. */
  void reveal(SearchHit hit, SearchQuery query) {
    pane.reveal(hit.chatId(), hit.position(), query);
  }

  private static boolean isEmpty(ChatView chat) {
    return chat.history().isEmpty()
        && chat.outbox().isEmpty()
        && chat.running() == null
        && chat.lastResult() == null;
  }

  private void browse(URI link) {
    try {
      Browser.open(link);
    } catch (IOException _) {
      error.set(Notice.warn("No browser could be started for " + link));
    }
  }

  private Node buttons(OutboxMessage message) {
    boolean neverLeft =
        List.of(OutboxMessage.State.WAITING, OutboxMessage.State.HELD).contains(message.state());
    var row = styled(new HBox(), "actions", "message-actions");
    if (message.state().needsUser()) {
      row.getChildren()
          .add(
              smallButton(neverLeft ? "Send now" : "Send again", () -> composer.sendAsIs(message)));
    }
    row.getChildren()
        .addAll(
            smallButton("Edit", () -> composer.edit(message)),
            smallButton(neverLeft ? "Withdraw" : "Discard", () -> composer.discard(message)));
    return singleClicksOnly(row);
  }
}
