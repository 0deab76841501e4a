package wakeline.chat;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.outbox.DeliveryInput;
import wakeline.chat.outbox.SendPause;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.ChatGateway;
import wakeline.chat.port.ChatStore;
import wakeline.chat.port.ChatStore.ChatExtras;
import wakeline.chat.port.ChatStore.SavedChat;
import wakeline.chat.replica.TransferQueue;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatListState.Activity;
import wakeline.chat.view.ChatListState.MissedActivity;
import wakeline.chat.view.ChatListState.Row;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.ComposerState;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.StoreResult;

/**
 * Holds one connection's chats, merges them with the gateway's list, and publishes what is shown.
 */
final class ChatList implements ChatGateway.Listener {
  private static final int MAX_MISSED = 50;

  private final ChatContext context;
  private final RemoteChatList remoteList;
  private final Map<String, Chat> chats = new LinkedHashMap<>();
  private final Map<String, Optional<Row>> rows = new HashMap<>();
  private final Set<String> running = new HashSet<>();
  private final List<MissedActivity> missed = new ArrayList<>();
  private final Publisher<ChatListState> listState = new Publisher<>(ChatListState.EMPTY);
  private final Publisher<ChatView> view = new Publisher<>(ChatView.NONE);
  private final RunningTurnTracker turns = new RunningTurnTracker();
  private final UnreadTracker unreadTracker;
  private final Publisher<String> pauseReason = new Publisher<>("");
  private final Publisher<ComposerState> composerState = new Publisher<>(ComposerState.NONE);
  private final TransferQueue transfers;
  private final Prefetcher prefetcher;
  private SendPause pause = SendPause.NONE;
  private boolean linked;
  private boolean publishingAll;
  private String storeProblem = "";

  ChatList(ChatContext context) {
    this.context = context;
    this.unreadTracker = new UnreadTracker(context.store());
    this.transfers = new TransferQueue(context.loop());
    this.remoteList =
        new RemoteChatList(
            context.loop(), context.gateway()::list, context.store()::saveListing, this::listed);
    this.prefetcher = new Prefetcher(context.loop(), this, remoteList::chats);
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
    return running.isEmpty() && transfers.isIdleAndFast();
  }

  UnreadTracker unreadTracker() {
    return unreadTracker;
  }

  Published<String> pauseReason() {
    return pauseReason;
  }

  SendPause pause() {
    return pause;
  }

  void setPause(SendPause next) {
    if (!next.equals(pause)) {
      pause = next;
      pauseReason.set(next.reason());
      chats.values().forEach(Chat::changed);
    }
  }

  void restore(StoreResult<ChatStore.Saved> result) {
    switch (result) {
      case StoreResult.Failed(String reason) -> storeProblem = reason;
      case StoreResult.Ok(ChatStore.Saved saved) -> {
        remoteList.restore(saved.listing());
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

  /** Finds any chat in the list. One that was only listed takes its stored id as its local id. */
  Optional<Chat> findOrAddListed(String id) {
    if (!chats.containsKey(id)) {
      remoteList
          .find(id)
          .ifPresent(
              it -> add(new ChatRecord(id, new ChatIds(id, ""), it.title(), true, it.startedAt())));
    }
    return find(id);
  }

  /** Finds a chat by either kind of id. An unknown id is taken for one that the gateway has. */
  Chat findOrAddStored(String id) {
    return find(id)
        .or(() -> all().filter(chat -> chat.record().ids().stored().equals(id)).findFirst())
        .or(() -> findOrAddListed(id))
        .orElseGet(
            () -> add(new ChatRecord(id, new ChatIds(id, ""), "", true, context.loop().wall())));
  }

  void refresh(Runnable done) {
    remoteList.refresh(done);
  }

  void open(String id) {
    findOrAddListed(id)
        .ifPresent(
            chat -> {
              Optional<Chat> previous = opened();
              unreadTracker.open(id);
              previous.filter(it -> !it.equals(chat)).ifPresent(Chat::left);
              chat.sync().refresh();
              publish(chat);
              previous.ifPresent(this::publish);
            });
  }

  /** Opens the chat that was active last, or an empty one. */
  void openLatest() {
    all()
        .filter(chat -> !chat.isBlank())
        .map(Chat::record)
        .max(comparing(ChatRecord::activeAt))
        .ifPresentOrElse(latest -> open(latest.id()), this::openNew);
  }

  void renamed(Chat chat, String title) {
    chat.cache().retitle(title);
    remoteList.amend(chat.record().ids().stored(), Optional.of(title));
  }

  /** Removes a chat that has been deleted. */
  void remove(Chat chat) {
    String id = chat.id();
    chat.outbox().feed(new DeliveryInput.ChatDeleted());
    chats.remove(id);
    rows.remove(id);
    missed.removeIf(item -> item.chatId().equals(id));
    remoteList.amend(chat.record().ids().stored(), Optional.empty());
    if (isOpen(chat)) {
      openLatest();
    }
    publishList();
  }

  void dismissMissed() {
    missed.clear();
    publishList();
  }

  @Override
  public void onConnected() {
    context.loop().assertOnLoop();
    linked = true;
    transfers.linkChanged();
    prefetcher.schedule();
    chats.values().forEach(Chat::linkChanged);
    remoteList.linked();
  }

  @Override
  public void onDisconnected() {
    context.loop().assertOnLoop();
    linked = false;
    chats.values().forEach(Chat::linkChanged);
  }

  @Override
  public void onChatsChanged() {
    context.loop().assertOnLoop();
    remoteList.refreshSoon();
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
    if (isOpen(chat)) {
      composerState.set(chat.composerState());
      view.set(chat.view());
    }
    // Most changes are tokens, which leave the list as it is.
    Optional<Row> row =
        chat.isBlank() && !isOpen(chat)
            ? Optional.empty()
            : Optional.of(chat.row(unreadTracker.isUnread(chat.id())));
    if (!row.equals(rows.put(chat.id(), row)) && !publishingAll) {
      publishList();
    }
    if (chat.sync().isRunning()) {
      running.add(chat.id());
    } else {
      running.remove(chat.id());
    }
    turns.update(chat, linked);
    context.gateway().setTurnRunning(!running.isEmpty());
  }

  void addMissedActivity(MissedActivity item) {
    if (missed.size() == MAX_MISSED) {
      missed.removeFirst();
    }
    missed.add(item);
    publishList();
  }

  private Chat add(ChatRecord record) {
    return add(new SavedChat(record, "", List.of(), ChatExtras.NONE));
  }

  private Chat add(SavedChat saved) {
    var chat = new Chat(context, this, saved);
    chats.put(chat.id(), chat);
    return chat;
  }

  private void listed() {
    for (Chat chat : chats.values()) {
      remoteList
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

  private void publishList() {
    Set<String> known =
        all()
            .flatMap(chat -> Stream.of(chat.id(), chat.record().ids().stored()))
            .collect(Collectors.toSet());
    Stream<Row> onlyListed =
        remoteList.chats().stream()
            .filter(it -> !known.contains(it.storedId()))
            .map(
                it ->
                    new Row(
                        it.storedId(), it.title(), it.startedAt(), Activity.IDLE, 0, false, false));
    List<Row> all =
        Stream.concat(rows.values().stream().flatMap(Optional::stream), onlyListed)
            .sorted(comparing(Row::activeAt).reversed().thenComparing(Row::id))
            .toList();
    String problem =
        Stream.of(storeProblem, context.retries().problem().get(), remoteList.problem())
            .filter(it -> !it.isEmpty())
            .findFirst()
            .orElse("");
    listState.set(new ChatListState(all, List.copyOf(missed), problem));
  }
}
