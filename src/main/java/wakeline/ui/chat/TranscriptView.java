package wakeline.ui.chat;

import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.addOnceVisible;
import static wakeline.ui.kit.Layouts.clipToBounds;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.dismissibleBanner;
import static wakeline.ui.kit.Widgets.emptyState;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableDoubleValue;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.view.ChatView;
import wakeline.desktop.Browser;
import wakeline.store.StoreResult;
import wakeline.ui.chat.composer.ComposerViewModel;
import wakeline.ui.chat.composer.EditedMessage;
import wakeline.ui.chat.composer.ObservedChat;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.media.Media;
import wakeline.ui.chat.rewind.RewindViewModel;
import wakeline.ui.chat.transcript.MessageAction;
import wakeline.ui.chat.transcript.TranscriptHost;
import wakeline.ui.chat.transcript.TranscriptPane;
import wakeline.ui.kit.Notice;

/** Shows the open chat's transcript, or explains why it is empty. */
final class TranscriptView extends VBox implements TranscriptHost {
  private static final double THUMBNAIL_HEIGHT = 96;

  private final ObservedChat chat;
  private final ComposerViewModel composer;
  private final Media media;
  private final RewindViewModel rewinds;
  private final TranscriptPane pane;
  private final ObjectProperty<@Nullable Notice> error = new SimpleObjectProperty<>();
  private @Nullable SearchHit revealing;

  TranscriptView(
      ObservedChat chat, ComposerViewModel composer, Media media, RewindViewModel rewinds) {
    this.media = media;
    this.rewinds = rewinds;
    ObservableValue<ChatView> view = chat.view();
    pane = new TranscriptPane(this);
    this.chat = chat;
    this.composer = composer;
    var body =
        addOnceVisible(
            new StackPane(),
            pane,
            shownWhen(
                view.map(it -> isEmpty(it) && !it.loading()),
                emptyState(
                    Feather.MESSAGE_CIRCLE,
                    "What shall we do?",
                    "Write below. If you are offline, Wakeline keeps your message and sends it later.")),
            shownWhen(
                view.map(it -> isEmpty(it) && it.loading() && !it.id().isEmpty()),
                emptyState(
                    Feather.DOWNLOAD_CLOUD,
                    "Not on this computer yet",
                    "This chat loads as soon as the gateway answers.")),
            new TransferLabel(view));
    VBox.setVgrow(body, Priority.ALWAYS);
    body.setMinHeight(0);
    addOnceVisible(this, body, dismissibleBanner(error));
    // The transcript gets only the room that is left, so nothing else shrinks for its sake.
    VBox.setVgrow(this, Priority.ALWAYS);
    setMinHeight(0);
    setPrefHeight(0);
    clipToBounds(this);
    view.subscribe(pane::show);
  }

  /** Scrolls to a search hit once its chat is open, and first fetches its message if need be. */
  void reveal(SearchHit hit, SearchQuery query) {
    revealing = hit;
    error.set(null);
    switch (hit.place()) {
      case SearchHit.InTitle _ -> {}
      case SearchHit.AtPosition(int position) -> pane.reveal(hit.chatId(), position, query);
      case SearchHit.InPassage(String passage) ->
          chat.service()
              .search()
              .locate(
                  hit.chatId(),
                  passage,
                  query,
                  chat.bridge()
                      .onFxThread(
                          found -> {
                            if (hit.equals(revealing) && hit.chatId().equals(chat.current().id())) {
                              switch (found) {
                                case StoreResult.Ok(Integer position) ->
                                    pane.reveal(hit.chatId(), position, query);
                                case StoreResult.Failed(String reason) ->
                                    error.set(
                                        Notice.warn("The message cannot be shown. " + reason));
                              }
                            }
                          }));
    }
  }

  private static boolean isEmpty(ChatView chat) {
    return chat.history().isEmpty()
        && chat.outbox().isEmpty()
        && chat.running() == null
        && chat.lastResult() == null;
  }

  @Override
  public void loadOlder(String chatId, int position) {
    chat.service().loadOlder(chatId, position);
  }

  @Override
  public Region file(Span.File file) {
    return media.file(chat.current().id(), file);
  }

  @Override
  public Node thumbnail(Attachment picture) {
    return media.thumbnail(chat.current().id(), picture, THUMBNAIL_HEIGHT);
  }

  @Override
  public Node formula(Span.Formula formula, ObservableDoubleValue lineWidth) {
    return media.formula(formula, lineWidth);
  }

  @Override
  public void stop(BackgroundTask task) {
    String subject = task.kind() == BackgroundTask.Kind.SUBAGENT ? "subagent" : "process";
    chat.actions()
        .stopTask(
            chat.current().id(),
            task,
            chat.bridge().onFxThread(result -> composer.showFailure(result, subject, "stopped")));
  }

  @Override
  public List<MessageAction> actionsAt(int position) {
    return rewinds.actionsAt(position);
  }

  @Override
  public void browse(URI link) {
    try {
      Browser.open(link);
    } catch (IOException _) {
      error.set(Notice.warn("No browser could be started for " + link));
    }
  }

  @Override
  public Node buttons(OutboxMessage message) {
    boolean neverLeft =
        List.of(OutboxMessage.State.WAITING, OutboxMessage.State.HELD).contains(message.state());
    HBox row =
        actionRow(
            smallButton("Edit", () -> composer.edit(new EditedMessage.Unsent(message))),
            smallButton(neverLeft ? "Withdraw" : "Discard", () -> composer.discard(message)));
    if (message.state().needsUser()) {
      String name = neverLeft ? "Send now" : "Send again";
      row.getChildren().addFirst(smallButton(name, () -> composer.sendAsIs(message)));
    }
    return singleClicksOnly(styled(row, "message-actions"));
  }
}
