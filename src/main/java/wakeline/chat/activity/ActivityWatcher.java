package wakeline.chat.activity;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LiveChat;
import wakeline.chat.model.Request;
import wakeline.chat.port.ChatContext;
import wakeline.chat.sync.RequestTracker;
import wakeline.chat.view.RequestCard;
import wakeline.link.CallResult;
import wakeline.loop.Debouncer;

/** Polls for the turns that other clients run, and for the requests that those wait on. */
public final class ActivityWatcher {
  private static final Duration MIN_INTERVAL = Duration.ofSeconds(1);
  private static final Duration BUSY_INTERVAL = Duration.ofSeconds(2);
  private static final Duration QUIET_INTERVAL = Duration.ofSeconds(20);

  /**
   * A gateway that announces changes does so as a turn begins, so this poll is only a safeguard.
   */
  private static final Duration ANNOUNCED_INTERVAL = Duration.ofMinutes(2);

  /** A flapping link does not cause a poll at each reconnect. */
  private static final Duration RECONNECT_INTERVAL = Duration.ofSeconds(10);

  /** The chats that this computer knows. */
  public interface Listener {
    /** A gateway reports the turns of all its profiles, and only its list shows which are ours. */
    boolean isKnown(String storedId);

    void onUnknownChat();

    /** Returns whether the chat is attached and its turn is followed, requests and all. */
    boolean isFollowed(String storedId);

    void onActivityChanged();
  }

  private final ChatContext context;
  private final Listener listener;
  private final Debouncer poll;
  private final Map<ChatIds, RequestTracker> requests = new LinkedHashMap<>();
  private List<LiveChat> running = List.of();
  private Instant polledAt = Instant.EPOCH;
  private boolean linked;
  private boolean polling;
  private boolean checked;
  private String problem = "";

  public ActivityWatcher(ChatContext context, Listener listener) {
    this.context = context;
    this.listener = listener;
    poll = new Debouncer(context.loop(), this::poll);
  }

  /** Returns whether a poll has ended since the link came up. */
  public boolean hasChecked() {
    return checked;
  }

  /** Returns why the last poll failed, or an empty string. */
  public String problem() {
    return problem;
  }

  /** Returns the stored ids of the chats in which another client's turn ran at the last poll. */
  public Set<String> runningIds() {
    return running.stream()
        .map(it -> it.ids().stored())
        .filter(id -> linked && isWatched(id))
        .collect(Collectors.toSet());
  }

  /** Returns the requests that waited at the last poll, by the stored id of their chat. */
  public Map<String, List<RequestCard>> waiting() {
    Map<String, List<RequestCard>> waiting = new LinkedHashMap<>();
    requests.forEach(
        (ids, tracker) -> {
          if (tracker.hasWaiting() && listener.isKnown(ids.stored())) {
            waiting.put(ids.stored(), tracker.cards().stream().filter(RequestCard::waits).toList());
          }
        });
    return waiting;
  }

  public void answer(String storedId, String requestId, Request.Answer answer) {
    requests.forEach(
        (ids, tracker) -> {
          if (ids.stored().equals(storedId)) {
            tracker.answer(requestId, answer);
          }
        });
  }

  /** Drops what the last poll showed of a chat. */
  public void forget(String storedId) {
    running = running.stream().filter(it -> !it.ids().stored().equals(storedId)).toList();
    requests.keySet().removeIf(ids -> ids.stored().equals(storedId));
    listener.onActivityChanged();
  }

  public void onConnected() {
    linked = true;
    pollAfter(RECONNECT_INTERVAL);
  }

  public void onDisconnected() {
    linked = false;
    checked = false;
    poll.cancel();
    listener.onActivityChanged();
  }

  public void pollSoon() {
    pollAfter(MIN_INTERVAL);
  }

  private void pollAfter(Duration interval) {
    poll.runWithin(interval.minus(Duration.between(polledAt, context.loop().wall()).abs()));
  }

  private void poll() {
    if (polling) {
      poll.runWithin(MIN_INTERVAL);
    } else if (linked) {
      polling = true;
      polledAt = context.loop().wall();
      context.gateway().activity().running(this::onRunning);
    }
  }

  private void onRunning(CallResult<List<LiveChat>> result) {
    if (!(result instanceof CallResult.Ok(List<LiveChat> chats))) {
      finishPoll(result.problem());
      return;
    }
    boolean anyUnknown =
        chats.stream()
            .anyMatch(it -> !running.contains(it) && !listener.isKnown(it.ids().stored()));
    running = chats;
    if (anyUnknown) {
      listener.onUnknownChat();
    }
    List<LiveChat> waiting =
        chats.stream().filter(it -> it.waits() && !listener.isFollowed(it.ids().stored())).toList();
    requests.keySet().retainAll(waiting.stream().map(LiveChat::ids).toList());
    fetchRequests(waiting);
  }

  private void fetchRequests(List<LiveChat> chats) {
    if (chats.isEmpty()) {
      finishPoll("");
      return;
    }
    LiveChat chat = chats.getFirst();
    context
        .gateway()
        .activity()
        .requests(
            chat,
            result -> {
              if (result instanceof CallResult.Ok(List<Request> open)) {
                requests.computeIfAbsent(chat.ids(), this::newTracker).reconcile(open);
              }
              // A chat that has just been closed is refused, which says nothing of the others.
              if (result instanceof CallResult.Ok || result instanceof CallResult.Rejected) {
                fetchRequests(chats.subList(1, chats.size()));
              } else {
                finishPoll(result.problem());
              }
            });
  }

  private RequestTracker newTracker(ChatIds ids) {
    return new RequestTracker(
        context,
        (request, answer, done) -> context.gateway().activity().answer(ids, request, answer, done),
        listener::onActivityChanged,
        _ -> {},
        _ -> {});
  }

  private void finishPoll(String failure) {
    polling = false;
    problem = linked ? failure : "";
    checked = linked && failure.isEmpty();
    if (running.stream().anyMatch(it -> !listener.isFollowed(it.ids().stored())) && checked) {
      poll.runWithin(BUSY_INTERVAL);
    } else {
      poll.runWithin(
          checked && context.gateway().directory().announcesChanges()
              ? ANNOUNCED_INTERVAL
              : QUIET_INTERVAL);
    }
    listener.onActivityChanged();
  }

  private boolean isWatched(String storedId) {
    return listener.isKnown(storedId) && !listener.isFollowed(storedId);
  }
}
