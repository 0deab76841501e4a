package wakeline.chat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import wakeline.chat.archive.ChatArchive;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.model.RequestTimeouts;
import wakeline.chat.outbox.DeliveryInput.CancelHold;
import wakeline.chat.outbox.DeliveryInput.Hold;
import wakeline.chat.outbox.DeliveryInput.Release;
import wakeline.chat.outbox.DeliveryInput.Withdraw;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.ChatFiles;
import wakeline.chat.port.ChatGateway;
import wakeline.chat.port.ChatListener;
import wakeline.chat.port.ChatStore;
import wakeline.chat.port.SaveRetries;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatNotification;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.PendingDecisions;
import wakeline.chat.view.RunningTurn;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.store.StoreResult;

/**
 * The entry point to a connection's chats, for the window and the command line. Any thread may
 * call; the work and the callbacks happen on the loop. Every action names its chat, so that it
 * cannot affect another one that was opened meanwhile.
 */
public final class ChatService {
  private static final int MAX_WAITING = 1_000;
  private static final String OUTBOX_FULL =
      "1,000 messages are already waiting, which is the limit.";

  private final Loop loop;
  private final ChatContext context;
  private final ChatList list;

  public ChatService(Loop loop, ChatGateway gateway, ChatStore store, ChatListener listener) {
    this(loop, gateway, store, listener, ChatFiles.NONE);
  }

  public ChatService(
      Loop loop, ChatGateway gateway, ChatStore store, ChatListener listener, ChatFiles files) {
    this.loop = loop;
    this.context = new ChatContext(loop, gateway, store, listener, files, new SaveRetries(loop));
    this.list = new ChatList(context);
  }

  /** Loads what was saved and follows the gateway. Call it once, before the link is started. */
  public void start(Runnable loaded) {
    loop.execute(
        () -> {
          context.gateway().setListener(list);
          context
              .store()
              .load(
                  saved -> {
                    list.restore(saved);
                    loaded.run();
                  });
        });
  }

  /** Returns the actions for renaming, deleting, attachments, models, commands and steering. */
  public ChatActions actions() {
    return new ChatActions(context, list);
  }

  /** Returns the actions that undo, rerun, branch and compress. */
  public RewindActions rewindActions() {
    return new RewindActions(context, list);
  }

  /** Returns whether a message is about to go, or is on its way. Call it on the loop. */
  public boolean isSending() {
    return list.all().anyMatch(Chat::isSending);
  }

  public ChatArchive archive() {
    return new ChatArchive(loop, context.store());
  }

  public Published<ChatListState> listState() {
    return list.listState();
  }

  public ChatListActions listActions() {
    return new ChatListActions(context, list);
  }

  public ChatSearch search() {
    return new ChatSearch(context, list);
  }

  /**
   * Follows the gateway's list, other clients' turns and job runs. Call it before the link starts.
   */
  public void watchGateway() {
    loop.execute(list.watcher()::startWatching);
  }

  /** Takes over the messages that commands leave behind, until {@link #flush}. */
  public void adoptMessages() {
    loop.execute(list::adoptMessagesLater);
  }

  /**
   * Reports once every turn that has ended unseen is {@linkplain #addNotificationListener
   * reported}.
   *
   * @param done receives the reason if the gateway's list cannot be read
   */
  public void catchUp(Consumer<Optional<String>> done) {
    listActions()
        .readAll(Set.of(), error -> list.watcher().replies().whenIdle(() -> done.accept(error)));
  }

  public Published<PendingDecisions> decisions() {
    return list.decisions().published();
  }

  /** Reports the messages that need a decision, including those that other processes own. */
  public void loadUndecided(Consumer<StoreResult<List<ChatStore.SavedChat>>> done) {
    loop.execute(() -> context.store().loadUndecided(done));
  }

  public void requestTimeouts(Consumer<CallResult<RequestTimeouts>> done) {
    loop.execute(() -> context.gateway().activity().timeouts(done));
  }

  /** Returns why a draft or a change to a message is not saved, or an empty string. */
  public Published<String> saveProblem() {
    return context.retries().problem();
  }

  /** Returns the view of the open chat. */
  public Published<ChatView> view() {
    return list.view();
  }

  /** Returns the turns that run in attached chats. */
  public Published<List<RunningTurn>> turns() {
    return list.turns().published();
  }

  /** The listener is called on the loop. */
  public Cancellable addNotificationListener(Consumer<ChatNotification> listener) {
    return list.unreadTracker().subscribe(listener);
  }

  /** Sets whether the user can see the open chat. A turn that ends unseen marks it unread. */
  public void setVisible(boolean visible) {
    loop.execute(() -> list.setVisible(visible));
  }

  /**
   * Sets whether the window has shown this gateway's chats since it last showed another gateway.
   */
  public void setOnScreen(boolean onScreen) {
    loop.execute(() -> list.setOnScreen(onScreen));
  }

  /** Sets whether attaching the open chat has to wait. A chat with a message to send never does. */
  public void setAttachDeferred(boolean deferred) {
    loop.execute(() -> list.setAttachDeferred(deferred));
  }

  /**
   * Holds the waiting messages of these chats and of no others, for a reason that the user is
   * shown.
   */
  public void pauseSending(Set<String> chatIds, String reason) {
    loop.execute(
        () ->
            list.all()
                .forEach(chat -> chat.pauseSending(chatIds.contains(chat.id()) ? reason : "")));
  }

  /** Lets the messages that are waiting in this chat go despite the pause. */
  public void sendAnyway(String chatId) {
    withChat(chatId, Chat::sendAnyway);
  }

  public void open(String chatId) {
    open(chatId, () -> {});
  }

  /** Reports once the view is published, even if there is no such chat. */
  public void open(String chatId, Runnable done) {
    loop.execute(
        () -> {
          list.open(chatId);
          done.run();
        });
  }

  /**
   * Opens a chat by Wakeline's id or by the gateway's, listed or not, and reports Wakeline's id. If
   * the gateway does not know the chat, it becomes {@linkplain ChatListener#onUnavailable
   * unavailable}.
   */
  public void openById(String id, Consumer<String> opened) {
    loop.execute(
        () -> {
          String chatId = list.findOrAddStored(id).id();
          list.open(chatId);
          opened.accept(chatId);
        });
  }

  /** Fetches one page of the gap at this position of the chat's view. */
  public void loadOlder(String chatId, int position) {
    withChat(
        chatId,
        chat -> {
          if (list.isLinked() && chat.cache().isRead() && !chat.isClosed()) {
            chat.sync().loader().loadOlder(position);
          }
        });
  }

  /**
   * Fetches every row that this computer lacks, without attaching, and reports the whole history.
   * It is empty if neither the gateway nor this computer knows the chat.
   *
   * @param id Wakeline's id or the gateway's
   * @param onRows receives the number of rows so far
   */
  public void readWholeHistory(
      String id, IntConsumer onRows, Consumer<StoreResult<List<HistoryRow>>> done) {
    loop.execute(
        () -> {
          if (list.isLinked()) {
            list.findOrAddStored(id).sync().loader().readAll(onRows, done);
          } else {
            done.accept(new StoreResult.Failed<>("The gateway is not connected."));
          }
        });
  }

  /** Sets whether rows that nobody has asked for may be fetched while the link is idle and fast. */
  public void setFetchAhead(boolean allowed) {
    loop.execute(
        () -> {
          list.prefetcher().setAllowed(allowed);
          list.watcher().listSync().fetchAhead();
        });
  }

  /** Opens an empty chat and reports its id. */
  public void openNew(Consumer<String> opened) {
    loop.execute(() -> opened.accept(list.openNew()));
  }

  /** Opens the chat that the user last wrote in, or an empty one. */
  public void openLatest() {
    loop.execute(list::openLatest);
  }

  public void setDraft(String chatId, String text) {
    withChat(
        chatId,
        chat -> {
          if (!text.isEmpty()) {
            context.gateway().onTyping();
          }
          chat.draft().set(text);
          list.publish(chat);
        });
  }

  /** Changes a draft that is not on screen. */
  public void changeDraft(String chatId, UnaryOperator<String> change) {
    withChat(
        chatId,
        chat -> {
          chat.draft().set(change.apply(chat.draft().text()));
          list.publish(chat);
        });
  }

  /** Saves a message to the outbox. The caller must keep the text until that has succeeded. */
  public void send(String chatId, String text, Consumer<StoreResult<OutboxMessage>> done) {
    send(chatId, text, List.of(), done);
  }

  /** Sends a message with files from the chat's draft. With any file, the text may be blank. */
  public void send(
      String chatId,
      String typed,
      List<Attachment> files,
      Consumer<StoreResult<OutboxMessage>> done) {
    String text = typed.isBlank() && !files.isEmpty() ? Attachment.caption(files) : typed;
    loop.execute(
        () -> {
          Chat chat = list.findOrAddListed(chatId).orElse(null);
          int unsent =
              listState().get().unsent() + list.all().mapToInt(Chat::unsavedMessages).sum();
          if (unsent >= MAX_WAITING) {
            done.accept(new StoreResult.Failed<>(OUTBOX_FULL));
          } else if (chat == null) {
            done.accept(new StoreResult.Failed<>(ChatActions.NO_CHAT));
          } else {
            chat.send(chat.newMessage(text).withAttachments(files), typed, done);
          }
        });
  }

  /** Keeps a waiting message from going until it is released. */
  public void hold(String chatId, String messageId) {
    withChat(chatId, chat -> chat.outbox().feed(new Hold(messageId)));
  }

  /** Undoes {@link #hold}. The message keeps its age, so an old one is still asked about. */
  public void cancelHold(String chatId, String messageId) {
    withChat(chatId, chat -> chat.outbox().feed(new CancelHold(messageId)));
  }

  /** Lets a held, unconfirmed, cut-off or refused message go with this text, in its old place. */
  public void release(
      String chatId, String messageId, String text, Consumer<StoreResult<OutboxMessage>> done) {
    withChat(
        chatId,
        chat -> {
          chat.sync().refresh();
          chat.outbox().feed(new Release(messageId, text, it -> chat.reply(done, it)));
        });
  }

  public void withdraw(String chatId, String messageId, Consumer<StoreResult<OutboxMessage>> done) {
    withChat(
        chatId, chat -> chat.outbox().feed(new Withdraw(messageId, it -> chat.reply(done, it))));
  }

  /** Stops the running turn. Like an approval, this is never kept for a later socket. */
  public void stop(String chatId, Consumer<CallResult<Boolean>> done) {
    withChat(chatId, chat -> chat.sync().stop(done));
  }

  public void answer(String chatId, String requestId, Request.Answer answer) {
    loop.execute(
        () -> {
          Optional<Chat> chat = list.find(chatId);
          // A request is tracked by its chat or by the watcher, never by both.
          chat.ifPresent(it -> it.sync().requests().answer(requestId, answer));
          list.watcher()
              .activity()
              .answer(chat.map(it -> it.record().ids().stored()).orElse(chatId), requestId, answer);
        });
  }

  /** Hands everything that is not yet saved to the store, for the last time. */
  public void flush() {
    loop.execute(
        () -> {
          list.all().forEach(chat -> chat.draft().flush());
          context.retries().stop();
          list.stopAdoptingMessages();
        });
  }

  private void withChat(String chatId, Consumer<Chat> action) {
    loop.execute(() -> list.find(chatId).ifPresent(action));
  }
}
