package wakeline.chat;

import static java.util.Comparator.comparing;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.outbox.DeliveryInput;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.ChatGateway;
import wakeline.chat.port.ChatStore;
import wakeline.chat.port.ChatStore.ChatExtras;
import wakeline.chat.port.ChatStore.SavedChat;
import wakeline.chat.replica.TransferQueue;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatNotification;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.ComposerState;
import wakeline.loop.Cancellable;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.StoreResult;

/**
 * Holds one connection's chats, merges them with the gateway's list, and publishes what is shown.
 */
final class ChatList implements ChatGateway.Listener {
  private static final Duration ADOPTION_INTERVAL = Duration.ofSeconds(10);

  private final ChatContext context;
  private final GatewayWatcher watcher;
  private final Map<String, Chat> chats = new LinkedHashMap<>();
  private final Map<String, ChatRows.Local> rows = new HashMap<>();
  private final Set<String> running = new HashSet<>();
  private final DecisionTracker decisions = new DecisionTracker();
  private final Publisher<ChatListState> listState = new Publisher<>(ChatListState.EMPTY);
  private final Publisher<ChatView> view = new Publisher<>(ChatView.NONE);
  private final RunningTurnTracker turns = new RunningTurnTracker();
  private final UnreadTracker unreadTracker;

  private final Publisher<ComposerState> composerState = new Publisher<>(ComposerState.NONE);
  private final TransferQueue transfers;
  private final Prefetcher prefetcher;
  private Cancellable adoption = Cancellable.NONE;
  private boolean onScreen = true;
  private boolean attachDeferred;
  private boolean visible = true;
  private boolean linked;
  private boolean publishingAll;
  private String storeProblem = "";

  ChatList(ChatContext context) {
    this.context = context;
    this.unreadTracker = new UnreadTracker(context.store());
    this.transfers = new TransferQueue(context.loop());
    this.watcher = new GatewayWatcher(context, this);
    this.prefetcher = new Prefetcher(context.loop(), this, watcher.replica()::chats);
    context.retries().problem().subscribe(_ -> publishList());
  }

  Published<ChatListState> listState() {
    return listState;
  }

  Published<ChatView> view() {
    return view;
  }

  Published<ComposerState> composerState() {
    return composerState;
  }

  RunningTurnTracker turns() {
    return turns;
  }

  TransferQueue transfers() {
    return transfers;
  }

  Prefetcher prefetcher() {
    return prefetcher;
  }

  /** Returns whether fetching ahead would delay nothing. */
  boolean isIdleAndFast() {
    return running.isEmpty() && transfers.isIdleAndFast() && watcher.replies().isIdle();
  }

  UnreadTracker unreadTracker() {
    return unreadTracker;
  }

  GatewayWatcher watcher() {
    return watcher;
  }

  DecisionTracker decisions() {
    return decisions;
  }

  void restore(StoreResult<ChatStore.Saved> result) {
    switch (result) {
      case StoreResult.Failed(String reason) -> storeProblem = reason;
      case StoreResult.Ok(ChatStore.Saved saved) -> {
        watcher.replica().restore(saved.listing());
        saved.chats().forEach(this::restore);
      }
    }
    publishAll();
  }

  private void restore(SavedChat saved) {
    Chat chat = add(saved);
    chat.changed();
    saved.outbox().forEach(message -> context.listener().onMessageChanged(chat.id(), message));
    if (saved.extras().unread()) {
      unreadTracker.restoreUnread(chat.id());
    }
  }

  /** From now on, takes over the messages that a command leaves behind. */
  void adoptMessagesLater() {
    adoption =
        context
            .loop()
            .schedule(
                ADOPTION_INTERVAL,
                () -> {
                  adoptMessagesLater();
                  // A failure has changed nothing, and the next try follows.
                  context
                      .store()
                      .adoptMessages(
                          result -> {
                            if (result instanceof StoreResult.Ok(List<SavedChat> left)) {
                              left.forEach(
                                  saved ->
                                      find(saved.chat().id())
                                          .ifPresentOrElse(
                                              chat -> chat.adopt(saved), () -> restore(saved)));
                            }
                          });
                });
  }

  void stopAdoptingMessages() {
    adoption.cancel();
  }

  /** Prefers the record that has work, if a command and the window have each made one. */
  Optional<Chat> findByStoredId(String storedId) {
    return all()
        .filter(chat -> chat.record().ids().stored().equals(storedId))
        .max(
            comparing(Chat::hasWork)
                .thenComparing(this::isOpen)
                .thenComparing(chat -> chat.record().activeAt()));
  }

  /** Returns the id that the chat has here, or will have once it is opened. */
  String localId(String storedId) {
    return findByStoredId(storedId).map(Chat::id).orElse(storedId);
  }

  Optional<Chat> find(String id) {
    return Optional.ofNullable(chats.get(id));
  }

  Optional<Chat> opened() {
    return find(unreadTracker.openId());
  }

  Stream<Chat> all() {
    return chats.values().stream();
  }

  /** Opens a new chat. The gateway learns of it only with its first message. */
  String openNew() {
    if (opened().filter(chat -> chat.isBlank() && chat.unsavedMessages() == 0).isPresent()) {
      return unreadTracker.openId();
    }
    String id = UUID.randomUUID().toString();
    add(new ChatRecord(id, ChatIds.NONE, "", false, context.loop().wall()));
    open(id);
    return id;
  }

  /**
   * Finds any chat in the list. One that was only listed takes its stored id as its local id, and
   * has no time of use here until the user writes in it.
   */
  Optional<Chat> findOrAddListed(String id) {
    return find(id)
        .or(() -> findByStoredId(id))
        .or(
            () ->
                watcher
                    .replica()
                    .find(id)
                    .map(
                        it ->
                            add(
                                new ChatRecord(
                                    id,
                                    new ChatIds(it.storedId(), ""),
                                    it.title(),
                                    true,
                                    Instant.EPOCH))));
  }

  /** Finds a chat by either kind of id. An unknown id is taken for one that the gateway has. */
  Chat findOrAddStored(String id) {
    return findOrAddListed(id)
        .orElseGet(
            () -> add(new ChatRecord(id, new ChatIds(id, ""), "", true, context.loop().wall())));
  }

  /** The open chat of a gateway that is not on screen is not attached for being open. */
  void setOnScreen(boolean now) {
    if (now != onScreen) {
      onScreen = now;
      opened().ifPresent(now ? chat -> chat.sync().refresh() : Chat::left);
      setVisible(visible);
    }
  }

  void setVisible(boolean now) {
    visible = now;
    unreadTracker.setVisible(visible && onScreen);
    watcher.listSync().setVisible(visible && onScreen);
    opened().ifPresent(this::publish);
  }

  void setAttachDeferred(boolean deferred) {
    attachDeferred = deferred;
    opened().ifPresent(Chat::changed);
  }

  boolean isAttachDeferred() {
    return attachDeferred;
  }

  boolean isOnScreen() {
    return onScreen;
  }

  void open(String id) {
    findOrAddListed(id)
        .ifPresent(
            chat -> {
              Optional<Chat> previous = opened();
              unreadTracker.open(chat.id());
              previous.filter(it -> !it.equals(chat)).ifPresent(Chat::left);
              chat.sync().refresh();
              publish(chat);
              previous.ifPresent(this::publish);
            });
  }

  /**
   * Opens the chat that the user last wrote in, since any other may be in use by another client.
   */
  void openLatest() {
    all()
        .filter(chat -> !chat.isBlank())
        .map(Chat::record)
        .filter(it -> it.activeAt().isAfter(Instant.EPOCH))
        .max(comparing(ChatRecord::activeAt))
        .ifPresentOrElse(latest -> open(latest.id()), this::openNew);
  }

  void renamed(Chat chat, String title) {
    chat.cache().retitle(title);
    watcher
        .replica()
        .find(chat.record().ids().stored())
        .ifPresent(it -> watcher.listSync().amend(it.withTitle(title)));
  }

  /** Removes a chat that has been deleted. */
  void remove(Chat chat) {
    String id = chat.id();
    chat.outbox().feed(new DeliveryInput.ChatDeleted());
    chats.remove(id);
    context.files().onChatDeleted(id);
    rows.remove(id);
    decisions.remove(id);
    unreadTracker.notifyListeners(new ChatNotification.Read(id));
    watcher.listSync().remove(chat.record().ids().stored());
    if (isOpen(chat)) {
      openLatest();
    }
    publishList();
  }

  @Override
  public void onConnected() {
    context.loop().assertOnLoop();
    linked = true;
    transfers.linkChanged();
    prefetcher.schedule();
    chats.values().forEach(Chat::linkChanged);
    watcher.onConnected();
  }

  @Override
  public void onDisconnected() {
    context.loop().assertOnLoop();
    linked = false;
    chats.values().forEach(Chat::linkChanged);
    watcher.onDisconnected();
  }

  @Override
  public void onChatsChanged() {
    context.loop().assertOnLoop();
    watcher.onChatsChanged();
  }

  boolean isLinked() {
    return linked;
  }

  boolean isOpen(Chat chat) {
    return chat.id().equals(unreadTracker.openId());
  }

  /** A deleted chat may still receive events. */
  boolean contains(Chat chat) {
    return chat.equals(chats.get(chat.id()));
  }

  /** Publishes the chat's view, its row and its running turn. */
  void publish(Chat chat) {
    if (!contains(chat)) {
      return;
    }
    var views = new ChatViews(chat, linked);
    if (isOpen(chat)) {
      composerState.set(views.composerState());
      view.set(views.view());
    }
    // Most changes are tokens, which leave the list as it is.
    boolean rowChanged;
    if (chat.isBlank() && !isOpen(chat)) {
      rowChanged = rows.remove(chat.id()) != null;
    } else {
      var row =
          new ChatRows.Local(
              views.row(unreadTracker.isUnread(chat.id())),
              chat.record().ids().stored(),
              isOpen(chat) || chat.hasUnsent());
      rowChanged = !row.equals(rows.put(chat.id(), row));
    }
    if (rowChanged && !publishingAll) {
      publishList();
    }
    decisions.update(chat);
    if (chat.sync().isRunning() ? running.add(chat.id()) : running.remove(chat.id())) {
      watcher.onFollowedChanged(chat.record().ids().stored());
    }
    turns.update(chat, linked);
    context.gateway().setTurnRunning(!running.isEmpty());
  }

  private Chat add(ChatRecord record) {
    return add(new SavedChat(record, "", List.of(), ChatExtras.NONE));
  }

  private Chat add(SavedChat saved) {
    var chat = new Chat(context, this, saved);
    chats.put(chat.id(), chat);
    return chat;
  }

  void onListed() {
    for (Chat chat : chats.values()) {
      watcher
          .replica()
          .find(chat.record().ids().stored())
          .ifPresent(it -> chat.cache().retitle(it.title()));
    }
    prefetcher.schedule();
    publishAll();
  }

  /** Sorts the list once, and not once for each row that changes. */
  private void publishAll() {
    publishingAll = true;
    try {
      chats.values().forEach(this::publish);
    } finally {
      publishingAll = false;
    }
    publishList();
  }

  void publishList() {
    String problem =
        Stream.of(storeProblem, context.retries().problem().get(), watcher.listSync().problem())
            .filter(it -> !it.isEmpty())
            .findFirst()
            .orElse("");
    listState.set(
        new ChatListState(
            ChatRows.join(rows.values(), watcher.replica(), watcher.rowActivity()),
            watcher.listSync().isIncomplete(),
            problem));
  }
}
