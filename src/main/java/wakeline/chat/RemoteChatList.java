package wakeline.chat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.chat.model.ListedChat;
import wakeline.chat.port.ChatContext;
import wakeline.link.CallResult;
import wakeline.net.ConnectFailure;

/**
 * The gateway's list of chats. Listing can stall a gateway for seconds, so it is not repeated on
 * every reconnect, and a burst of change events costs one call.
 */
final class RemoteChatList {
  private static final Duration MAX_AGE = Duration.ofMinutes(5);
  private static final Duration REFRESH_DELAY = Duration.ofSeconds(2);

  private final ChatContext context;
  private final Runnable onChanged;
  private final List<Runnable> awaitingList = new ArrayList<>();
  private List<ListedChat> chats = List.of();
  private Instant fetchedAt = Instant.EPOCH;
  private boolean scheduled;
  private boolean refused;
  private String problem = "";

  RemoteChatList(ChatContext context, Runnable onChanged) {
    this.context = context;
    this.onChanged = onChanged;
  }

  List<ListedChat> chats() {
    return chats;
  }

  String problem() {
    return problem;
  }

  Optional<ListedChat> find(String storedId) {
    return chats.stream().filter(chat -> chat.storedId().equals(storedId)).findFirst();
  }

  void restore(List<ListedChat> cached) {
    chats = cached;
  }

  /**
   * Records that the user has renamed a chat or, if there is no title, deleted it. A list that is
   * on its way may be older, so another is fetched.
   */
  void amend(String storedId, Optional<String> title) {
    chats =
        chats.stream()
            .flatMap(
                it ->
                    it.storedId().equals(storedId)
                        ? title.map(next -> new ListedChat(storedId, next, it.startedAt())).stream()
                        : Stream.of(it))
            .toList();
    context.store().saveListing(chats);
    refreshSoon();
  }

  void linked() {
    // The next socket may lead to another server, which does list its chats.
    if (refused || fetchedAt.plus(MAX_AGE).isBefore(context.loop().wall())) {
      refreshIn(Duration.ZERO);
    }
  }

  /** Reports when the gateway next answers, which may be after a reconnect. */
  void refresh(Runnable done) {
    awaitingList.add(done);
    refreshIn(Duration.ZERO);
  }

  void refreshSoon() {
    refreshIn(REFRESH_DELAY);
  }

  private void refreshIn(Duration delay) {
    if (!scheduled) {
      scheduled = true;
      context
          .loop()
          .schedule(
              delay,
              () -> {
                scheduled = false;
                context.gateway().list(this::fetched);
              });
    }
  }

  private void fetched(CallResult<List<ListedChat>> result) {
    fetchedAt = context.loop().wall();
    refused = result instanceof CallResult.Rejected || result instanceof CallResult.Failed;
    switch (result) {
      case CallResult.Ok(List<ListedChat> listed) -> {
        problem = "";
        if (!listed.equals(chats)) {
          chats = listed;
          context.store().saveListing(listed);
        }
      }
      case CallResult.Rejected<?> rejected ->
          problem = "The gateway cannot list its chats: " + rejected.message();
      case CallResult.Failed<?> failed ->
          problem = "The chats cannot be listed: " + failed.message();
      // Asking again at once would close the next socket too.
      case CallResult.MayHaveArrived(ConnectFailure failure)
          when failure.kind() == ConnectFailure.Kind.TOO_LARGE ->
          problem = failure.message();
      case CallResult.MayHaveArrived<?> _, CallResult.NeverSent<?> _ -> fetchedAt = Instant.EPOCH;
    }
    onChanged.run();
    if (!fetchedAt.equals(Instant.EPOCH)) {
      List<Runnable> waiting = List.copyOf(awaitingList);
      awaitingList.clear();
      waiting.forEach(Runnable::run);
    } else if (!awaitingList.isEmpty()) {
      // The next link may have come before this failure was reported.
      refreshSoon();
    }
  }
}
