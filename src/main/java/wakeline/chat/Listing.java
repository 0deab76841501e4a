package wakeline.chat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.link.CallResult;
import wakeline.net.ConnectFailure;

/**
 * The gateway's list of chats. Listing can stall a gateway for seconds, so it is not repeated on
 * every reconnect, and a burst of change events costs one call.
 */
final class Listing {
  private static final Duration FRESH_FOR = Duration.ofMinutes(5);
  private static final Duration SETTLE = Duration.ofSeconds(2);

  private final ChatServices services;
  private final Runnable changed;
  private final List<Runnable> awaitingList = new ArrayList<>();
  private List<ListedChat> chats = List.of();
  private Instant fetchedAt = Instant.EPOCH;
  private boolean due;
  private boolean refused;
  private String problem = "";

  Listing(ChatServices services, Runnable changed) {
    this.services = services;
    this.changed = changed;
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
   * The user has renamed a chat, or with no title, deleted it. A list on its way may be older, so
   * another follows it.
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
    services.store().saveListing(chats);
    refreshSoon();
  }

  void linked() {
    // The next socket may lead to another server, which does list its chats.
    if (refused || fetchedAt.plus(FRESH_FOR).isBefore(services.loop().wall())) {
      refreshIn(Duration.ZERO);
    }
  }

  /** Reports at the gateway's next answer, which a link that is down puts off. */
  void refresh(Runnable done) {
    awaitingList.add(done);
    refreshIn(Duration.ZERO);
  }

  void refreshSoon() {
    refreshIn(SETTLE);
  }

  private void refreshIn(Duration delay) {
    if (!due) {
      due = true;
      services
          .loop()
          .schedule(
              delay,
              () -> {
                due = false;
                services.gateway().list(this::fetched);
              });
    }
  }

  private void fetched(CallResult<List<ListedChat>> outcome) {
    fetchedAt = services.loop().wall();
    refused = outcome instanceof CallResult.Rejected;
    switch (outcome) {
      case CallResult.Ok(List<ListedChat> listed) -> {
        problem = "";
        if (!listed.equals(chats)) {
          chats = listed;
          services.store().saveListing(listed);
        }
      }
      case CallResult.Rejected<?> no ->
          problem = "The gateway cannot list its chats: " + no.message();
      // Asking again at once would only end the next socket too.
      case CallResult.MayHaveArrived(ConnectFailure failure)
          when failure.kind() == ConnectFailure.Kind.TOO_LARGE ->
          problem = failure.message();
      case CallResult.MayHaveArrived<?> _, CallResult.NeverSent<?> _ -> fetchedAt = Instant.EPOCH;
    }
    changed.run();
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
