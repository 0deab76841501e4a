package wakeline.chat;

import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import wakeline.chat.list.ListSynchronizer;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.ListedChat.Pin;
import wakeline.chat.model.ListedChat.State;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.ChatDirectory;
import wakeline.link.CallResult;

/**
 * What the window and the commands do with the list of chats. None of it attaches a chat. Any
 * thread may call; the work and the callbacks happen on the loop.
 */
public final class ChatListActions {
  private final ChatContext context;
  private final ChatList list;
  private final ListSynchronizer sync;

  ChatListActions(ChatContext context, ChatList list) {
    this.context = context;
    this.list = list;
    this.sync = list.watcher().listSync();
  }

  /** Fetches the rows of these kinds down to a time, which is {@link Instant#MIN} for all. */
  public void setInView(Set<ChatOrigin.Kind> kinds, Instant oldest) {
    context.loop().execute(() -> sync.setInView(kinds, oldest));
  }

  /**
   * Fetches every chat of these kinds afresh, however long the link takes.
   *
   * @param done receives the reason if the gateway keeps failing to list them
   */
  public void readAll(Set<ChatOrigin.Kind> kinds, Consumer<Optional<String>> done) {
    context
        .loop()
        .execute(
            () -> {
              sync.readAll(kinds, done);
              list.watcher().startListing();
            });
  }

  /** The pin is kept on this computer if the gateway has no pins. */
  public void setPinned(String chatId, boolean pinned, Consumer<CallResult<Boolean>> done) {
    withRow(
        chatId,
        done,
        row -> {
          ChatDirectory directory = context.gateway().directory();
          boolean local =
              pinned ? list.isLinked() && !directory.keepsPins() : row.pin() != Pin.GATEWAY;
          if (local || row.state() == State.UNLISTED) {
            sync.amend(row.with(pinned ? Pin.LOCAL : Pin.NONE));
            done.accept(new CallResult.Ok<>(true));
          } else {
            afterPing(
                done,
                () ->
                    directory.setPinned(
                        row.storedId(),
                        pinned,
                        amending(row, it -> it.with(pinned ? Pin.GATEWAY : Pin.NONE), done)));
          }
        });
  }

  public void setArchived(String chatId, boolean archived, Consumer<CallResult<Boolean>> done) {
    State next = archived ? State.ARCHIVED : State.LISTED;
    withRow(
        chatId,
        done,
        row ->
            afterPing(
                done,
                () ->
                    context
                        .gateway()
                        .directory()
                        .setArchived(
                            row.storedId(), archived, amending(row, it -> it.with(next), done))));
  }

  private void afterPing(Consumer<CallResult<Boolean>> done, Runnable call) {
    context.afterPing(call, () -> done.accept(new CallResult.NeverSent<>()));
  }

  private Consumer<CallResult<Boolean>> amending(
      ListedChat row, UnaryOperator<ListedChat> change, Consumer<CallResult<Boolean>> done) {
    return result -> {
      if (result instanceof CallResult.Ok) {
        sync.amend(change.apply(list.watcher().replica().find(row.storedId()).orElse(row)));
      }
      done.accept(result);
    };
  }

  private void withRow(
      String chatId, Consumer<CallResult<Boolean>> done, Consumer<ListedChat> action) {
    context
        .loop()
        .execute(
            () -> {
              Optional<ChatRecord> local = list.find(chatId).map(Chat::record);
              String storedId = local.map(it -> it.ids().stored()).orElse(chatId);
              list.watcher()
                  .replica()
                  .find(storedId)
                  .or(
                      () ->
                          local
                              .filter(ChatRecord::established)
                              .map(it -> new ListedChat(storedId, it.title(), it.activeAt())))
                  .ifPresentOrElse(
                      action,
                      () ->
                          done.accept(
                              new CallResult.Failed<>(
                                  local.isPresent()
                                      ? "It has no message yet."
                                      : ChatActions.NO_CHAT)));
            });
  }
}
