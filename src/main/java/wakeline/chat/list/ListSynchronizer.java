package wakeline.chat.list;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import wakeline.chat.model.ChatListPage;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.ListedChat.State;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.ChatDirectory;
import wakeline.link.CallResult;
import wakeline.loop.Debouncer;
import wakeline.loop.Loop;

/**
 * Keeps the copy of the list equal to the gateway's.
 *
 * <p>A page costs more than a kilobyte for each row, so a change is first looked for in the few
 * newest chats, which cost almost nothing. The pages are read again only if those do not explain
 * it.
 */
public final class ListSynchronizer {
  /** A burst of change events costs one call. */
  private static final Duration CHANGE_DELAY = Duration.ofSeconds(2);

  private static final Duration POLL_INTERVAL = Duration.ofMinutes(1);

  /** A turn brings several change events, of which the last may show nothing new. */
  private static final Duration TURN_AFTERMATH = Duration.ofSeconds(10);

  private static final Duration MIN_RESTART_INTERVAL = Duration.ofSeconds(15);

  /** Pages that are in view, and may be wrong, are read again after this long. */
  private static final Duration MAX_AGE = Duration.ofMinutes(5);

  /** The same for a change that nothing announced: on old Hermes, or while the link was down. */
  private static final Duration MAX_UNANNOUNCED_AGE = Duration.ofMinutes(30);

  /** The chats that this computer has. */
  public interface Listener {
    boolean hasCopy(ListedChat chat);

    /** The chat has messages that the copy of the list did not count. */
    void onNewMessages(ListedChat chat);

    /** A page has come or failed, whether or not any row changed. */
    void onProgress();

    boolean mayFetchAhead();

    boolean isIdleAndFast();
  }

  private final ChatContext context;
  private final Loop loop;
  private final ChatListReplica replica;
  private final Listener listener;
  private final ListPager pager;
  private final Debouncer check;
  private final Debouncer restart;
  private final Debouncer refreshInView;
  private List<ListedChat> lastNewest = List.of();
  private Instant checkedAt = Instant.EPOCH;
  private Instant usedAt = Instant.EPOCH;
  private Instant restartedAt = Instant.EPOCH;
  private boolean linked;
  private boolean visible = true;
  private boolean checking;
  private boolean announced;
  private boolean wasAway;

  public ListSynchronizer(ChatContext context, ChatListReplica replica, Listener listener) {
    this.context = context;
    this.loop = context.loop();
    this.replica = replica;
    this.listener = listener;
    pager = new ListPager(context, replica, listener);
    check = new Debouncer(loop, this::checkNewest);
    restart = new Debouncer(loop, this::restartAll);
    refreshInView = new Debouncer(loop, this::refreshInView);
  }

  /** Returns why the list may be incomplete or out of date, or an empty string. */
  public String problem() {
    return pager.problem();
  }

  /** Returns why the last page did not come, or an empty string. */
  public String failure() {
    return pager.failure();
  }

  /** Returns whether the gateway is thought to have chats that the copy lacks. */
  public boolean isIncomplete() {
    return pager.isIncomplete();
  }

  /** Returns when the newest chats were last asked for with success. */
  public Instant checkedAt() {
    return checkedAt;
  }

  public void onConnected() {
    linked = true;
    markStale(MAX_UNANNOUNCED_AGE);
    pager.setLinked(true);
    if (checkedAt.equals(Instant.EPOCH)) {
      checkedAt = loop.wall();
      restartedAt = checkedAt;
    }
    wasAway |= since(checkedAt).compareTo(MAX_AGE) > 0;
    // Listing can stall a gateway, so a flapping link does not cause it at each reconnect.
    check.runWithin(POLL_INTERVAL.minus(since(checkedAt)));
  }

  public void onDisconnected() {
    linked = false;
    check.cancel();
    pager.setLinked(false);
  }

  /** The gateway says that some chat has changed. */
  public void onChatsChanged() {
    announced = true;
    check.runWithin(CHANGE_DELAY);
  }

  /** The gateway has a chat that the copy lacks. */
  public void checkNow() {
    check.runWithin(Duration.ZERO);
  }

  /** Sets whether the user can see the list. Only then are older rows checked for changes. */
  public void setVisible(boolean now) {
    boolean returned = now && !visible;
    visible = now;
    if (returned) {
      refreshInView.runWithin(POLL_INTERVAL.minus(since(restartedAt)));
    }
  }

  /** Fetches the rows of these kinds that are newer than a time, which is the last one in view. */
  public void setInView(Set<ChatOrigin.Kind> kinds, Instant oldest) {
    pager.setInView(kinds, oldest);
  }

  /** Starts to fetch ahead, if that has just been allowed. */
  public void fetchAhead() {
    pager.advance();
  }

  /**
   * Fetches all that is new, and every chat of these kinds. It waits for the link.
   *
   * @param done receives the reason if the gateway keeps failing
   */
  public void readAll(Set<ChatOrigin.Kind> kinds, Consumer<Optional<String>> done) {
    pager.readAll(kinds, done);
  }

  /** Records a change that is newer than any page on its way. */
  public void amend(ListedChat chat) {
    pager.keep(chat.storedId());
    replica.put(List.of(chat));
  }

  /** Removes the row of a chat that the user has deleted. */
  public void remove(String storedId) {
    pager.keep(storedId);
    replica.unlist(replica.find(storedId).stream().toList(), _ -> false);
  }

  private void checkNewest() {
    if (!linked) {
      return;
    }
    if (checking || pager.isCatchingUp()) {
      check.runWithin(CHANGE_DELAY);
    } else {
      checking = true;
      boolean wasAnnounced = announced;
      announced = false;
      Instant askedAt = loop.wall();
      ChatDirectory directory = context.gateway().directory();
      directory.newest(
          result -> {
            checking = false;
            if (result instanceof CallResult.Ok(ChatListPage page)) {
              onNewest(page, wasAnnounced);
              checkedAt = askedAt;
            }
            if (!(result instanceof CallResult.Ok) || !directory.announcesChanges()) {
              markStale(MAX_UNANNOUNCED_AGE);
              check.runWithin(POLL_INTERVAL);
            }
          });
    }
  }

  private void onNewest(ChatListPage page, boolean wasAnnounced) {
    List<ListedChat> newest = page.chats();
    List<ListedChat> changed = newest.stream().filter(this::differs).toList();
    boolean moreMayDiffer =
        !(page.next() instanceof ChatListPage.End)
            && !newest.isEmpty()
            && differs(newest.getLast());
    boolean isNew = !newest.equals(lastNewest);
    if (isNew
        && (moreMayDiffer || hasLostRow(newest, changed) || (wasAway && !changed.isEmpty()))) {
      // Only the pages show when a chat was used, and whether one was archived or deleted.
      restart.runWithin(MIN_RESTART_INTERVAL.minus(since(restartedAt)));
    } else if (isNew && !changed.isEmpty()) {
      usedAt = loop.wall();
      changed.reversed().forEach(this::apply);
    } else if (wasAway || (wasAnnounced && since(usedAt).compareTo(TURN_AFTERMATH) > 0)) {
      markStale(MIN_RESTART_INTERVAL.minus(since(restartedAt)));
    }
    if (wasAnnounced) {
      // A change to an older chat may have come together with a turn.
      markStale(MAX_AGE);
    }
    lastNewest = newest;
    wasAway = false;
  }

  private void markStale(Duration refreshWithin) {
    pager.markStale();
    refreshInView.runWithin(refreshWithin);
  }

  private boolean differs(ListedChat chat) {
    return replica
        .find(chat.storedId())
        .filter(
            it ->
                it.state() == State.LISTED
                    && it.messageCount() == chat.messageCount()
                    && it.title().equals(chat.title()))
        .isEmpty();
  }

  /** More rows have left the newest than the changed ones can have pushed out. */
  private boolean hasLostRow(List<ListedChat> newest, List<ListedChat> changed) {
    List<String> before = ids(lastNewest);
    List<String> now = ids(newest);
    return before.stream()
            .filter(
                id ->
                    !now.contains(id)
                        && replica.find(id).filter(it -> it.state() == State.LISTED).isPresent())
            .count()
        > ids(changed).stream().filter(id -> !before.contains(id)).count();
  }

  private void apply(ListedChat listed) {
    Optional<ListedChat> known =
        replica.find(listed.storedId()).filter(it -> it.storedId().equals(listed.storedId()));
    int countBefore = known.map(ListedChat::messageCount).orElse(0);
    ListedChat chat = known.orElse(listed).withTitle(listed.title()).with(State.LISTED);
    boolean used = countBefore != ListedChat.UNKNOWN_COUNT && listed.messageCount() > countBefore;
    chat = chat.withActivity(used ? loop.wall() : chat.activeAt(), listed.messageCount());
    amend(chat);
    if (used) {
      listener.onNewMessages(chat);
    }
  }

  private void restartAll() {
    restartedAt = loop.wall();
    pager.restartAll();
  }

  private void refreshInView() {
    if (visible) {
      restartedAt = loop.wall();
      pager.restartStaleInView();
    }
  }

  private Duration since(Instant time) {
    return Duration.between(time, loop.wall()).abs();
  }

  private static List<String> ids(List<ListedChat> chats) {
    return chats.stream().map(ListedChat::storedId).toList();
  }
}
