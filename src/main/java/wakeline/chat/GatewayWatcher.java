package wakeline.chat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.activity.ActivityWatcher;
import wakeline.chat.activity.ReplyWatcher;
import wakeline.chat.list.ChatListReplica;
import wakeline.chat.list.ListSynchronizer;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.TurnResult;
import wakeline.chat.port.ChatContext;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatNotification;
import wakeline.chat.view.PendingDecisions;
import wakeline.chat.view.PendingDecisions.OpenRequest;

/** Follows the chats that are not attached: their list, their running turns and their replies. */
final class GatewayWatcher
    implements ListSynchronizer.Listener, ActivityWatcher.Listener, ReplyWatcher.Listener {
  private static final String APPROVALS_HIDDEN =
      "Another client's turn is running, and this Hermes does not show whether it waits for an approval.";

  private final ChatContext context;
  private final ChatList list;
  private final ChatListReplica replica;
  private final ListSynchronizer listSync;
  private final ActivityWatcher activity;
  private final ReplyWatcher replies;
  private Map<String, ChatListState.Activity> rowActivity = Map.of();
  private boolean listing;
  private boolean watching;

  GatewayWatcher(ChatContext context, ChatList list) {
    this.context = context;
    this.list = list;
    replica = new ChatListReplica(context.store(), this::onRowsChanged, this::onDropped);
    listSync = new ListSynchronizer(context, replica, this);
    activity = new ActivityWatcher(context, this);
    replies = new ReplyWatcher(context, this);
  }

  ChatListReplica replica() {
    return replica;
  }

  ListSynchronizer listSync() {
    return listSync;
  }

  ActivityWatcher activity() {
    return activity;
  }

  ReplyWatcher replies() {
    return replies;
  }

  /** Returns what other clients' turns are doing, by the stored id of their chat. */
  Map<String, ChatListState.Activity> rowActivity() {
    return rowActivity;
  }

  /** Keeps the list up to date from now on. A command that only chats has no need of it. */
  void startListing() {
    if (!listing) {
      listing = true;
      if (list.isLinked()) {
        listSync.onConnected();
      }
    }
  }

  /** Also follows other clients' turns and the runs of jobs. Call it before the link is started. */
  void startWatching() {
    watching = true;
    startListing();
  }

  void onConnected() {
    if (listing) {
      listSync.onConnected();
    }
    if (watching) {
      activity.onConnected();
      replies.setLinked(true);
    }
  }

  void onDisconnected() {
    listSync.onDisconnected();
    activity.onDisconnected();
    replies.setLinked(false);
  }

  void onChatsChanged() {
    listSync.onChatsChanged();
    activity.pollSoon();
  }

  /** A turn has begun or ceased to be followed, so the last poll says nothing more of its chat. */
  void onFollowedChanged(String storedId) {
    activity.forget(storedId);
  }

  private void onDropped(String storedId) {
    list.unreadTracker().notifyListeners(new ChatNotification.Read(storedId));
  }

  private void onRowsChanged() {
    list.onListed();
    onActivityChanged();
  }

  @Override
  public boolean hasCopy(ListedChat chat) {
    return list.findByStoredId(chat.storedId()).isPresent();
  }

  /** A bot's chat is read where its messages arrive, and a followed turn is reported as it ends. */
  @Override
  public void onNewMessages(ListedChat chat) {
    boolean followed =
        list.findByStoredId(chat.storedId())
            .filter(it -> it.hasWork() || it.hasEndedTurnSince(listSync.checkedAt()))
            .isPresent();
    if (watching
        && !followed
        && chat.origin().kind() != ChatOrigin.Kind.BOT
        && chat.state() == ListedChat.State.LISTED) {
      replies.add(chat);
    }
  }

  @Override
  public void onProgress() {
    onActivityChanged();
    list.publishList();
  }

  @Override
  public boolean mayFetchAhead() {
    return list.prefetcher().isAllowed();
  }

  @Override
  public boolean isIdleAndFast() {
    return list.isIdleAndFast();
  }

  @Override
  public boolean isKnown(String storedId) {
    return replica.find(storedId).isPresent() || list.findByStoredId(storedId).isPresent();
  }

  @Override
  public void onUnknownChat() {
    listSync.checkNow();
  }

  @Override
  public boolean isFollowed(String storedId) {
    return list.findByStoredId(storedId).filter(chat -> chat.sync().isRunning()).isPresent();
  }

  @Override
  public void onActivityChanged() {
    Set<String> running = activity.runningIds();
    Map<String, ChatListState.Activity> marks = new HashMap<>();
    running.forEach(id -> marks.put(id, ChatListState.Activity.RUNNING));
    List<OpenRequest> requests = new ArrayList<>();
    activity
        .waiting()
        .forEach(
            (id, cards) -> {
              if (!isFollowed(id)) {
                marks.put(id, ChatListState.Activity.NEEDS_USER);
                cards.forEach(
                    card -> requests.add(new OpenRequest(list.localId(id), titleOf(id), card)));
              }
            });
    Set<String> unclear =
        running.isEmpty() || context.gateway().activity().showsApprovals()
            ? Set.of()
            : running.stream().map(list::localId).collect(Collectors.toSet());
    list.decisions()
        .setWatched(
            new PendingDecisions(
                requests,
                List.of(),
                activity.hasChecked(),
                unclear,
                whyUnseen(
                    !unclear.isEmpty() && marks.containsValue(ChatListState.Activity.RUNNING))));
    if (!marks.equals(rowActivity)) {
      rowActivity = marks;
      list.publishList();
      replies.wake();
    }
  }

  private String whyUnseen(boolean hidesApprovals) {
    return Stream.of(activity.problem(), listSync.failure(), hidesApprovals ? APPROVALS_HIDDEN : "")
        .filter(it -> !it.isEmpty())
        .findFirst()
        .orElse("");
  }

  private String titleOf(String storedId) {
    return replica
        .find(storedId)
        .map(ListedChat::title)
        .or(() -> list.findByStoredId(storedId).map(Chat::title))
        .orElse("");
  }

  @Override
  public boolean isRunning(String storedId) {
    return rowActivity.containsKey(storedId);
  }

  /** A row that came with a turn or with an open chat has been reported or read. */
  @Override
  public void onTurnEnded(ListedChat chat, HistoryRow last, TurnResult result, Runnable done) {
    Consumer<Boolean> reportUnless =
        known -> {
          boolean inView = list.unreadTracker().isSeen(list.localId(chat.storedId()));
          if (!known && !inView && replica.find(chat.storedId()).isPresent()) {
            list.unreadTracker()
                .notifyListeners(
                    new ChatNotification.FinishedElsewhere(
                        list.localId(chat.storedId()), chat, result));
          }
          done.run();
        };
    list.findByStoredId(chat.storedId())
        .ifPresentOrElse(
            it -> it.sync().loader().hasSeenRow(last.id(), reportUnless),
            () -> reportUnless.accept(false));
  }
}
