package wakeline.chat;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;
import wakeline.loop.Loop;

/**
 * Fetches the last page of the recent and the pinned chats while the link is idle, for reading
 * offline.
 */
final class Prefetcher {
  private static final int MAX_CHATS = 10;

  /** A chat that another client is using is fetched once for several of its turns. */
  private static final Duration DELAY = Duration.ofSeconds(15);

  private final Loop loop;
  private final ChatList list;
  private final Supplier<List<ListedChat>> listing;

  /** A chat is fetched again only when its count of messages has changed. */
  private final Map<String, Integer> fetched = new HashMap<>();

  private boolean allowed;
  private boolean active;

  Prefetcher(Loop loop, ChatList list, Supplier<List<ListedChat>> listing) {
    this.loop = loop;
    this.list = list;
    this.listing = listing;
  }

  boolean isAllowed() {
    return allowed;
  }

  void setAllowed(boolean allowed) {
    this.allowed = allowed;
    schedule();
  }

  /** Looks for chats to fetch after a while, unless that is planned or under way. */
  void schedule() {
    if (allowed && !active && next().isPresent()) {
      active = true;
      loop.schedule(DELAY, this::fetchNext);
    }
  }

  private void fetchNext() {
    Optional<ListedChat> next = next();
    if (!allowed || next.isEmpty() || !list.isLinked()) {
      active = false;
    } else if (!list.isIdleAndFast()) {
      loop.schedule(DELAY, this::fetchNext);
    } else {
      fetched.put(next.get().storedId(), next.get().messageCount());
      Chat chat = list.findOrAddStored(next.get().storedId());
      if (chat.isOpen()) {
        fetchNext();
      } else {
        chat.sync().loader().fetchAhead(() -> loop.execute(this::fetchNext));
      }
    }
  }

  private Optional<ListedChat> next() {
    Stream<ListedChat> recent =
        listing.get().stream()
            .filter(
                it ->
                    it.origin().kind() != ChatOrigin.Kind.JOB
                        && it.state() == ListedChat.State.LISTED)
            .limit(MAX_CHATS);
    Stream<ListedChat> pinned =
        listing.get().stream()
            .filter(
                it -> it.pin() != ListedChat.Pin.NONE && it.state() != ListedChat.State.UNLISTED);
    return Stream.concat(recent, pinned)
        .filter(chat -> !Objects.equals(chat.messageCount(), fetched.get(chat.storedId())))
        .findFirst();
  }
}
