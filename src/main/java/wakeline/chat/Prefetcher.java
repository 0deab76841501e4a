package wakeline.chat;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import wakeline.chat.model.ListedChat;
import wakeline.loop.Loop;

/** Fetches the last page of the recent chats while the link is idle, for reading offline. */
final class Prefetcher {
  private static final int MAX_CHATS = 10;

  /** A chat that another client is using is fetched once for several of its turns. */
  private static final Duration DELAY = Duration.ofSeconds(15);

  private final Loop loop;
  private final ChatList list;
  private final Supplier<List<ListedChat>> listing;

  /** A chat is fetched again only when its row in the gateway's list has changed. */
  private final Map<String, ListedChat> fetched = new HashMap<>();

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
      fetched.put(next.get().storedId(), next.get());
      Chat chat = list.findOrAddStored(next.get().storedId());
      if (list.isOpen(chat)) {
        fetchNext();
      } else {
        chat.sync().loader().fetchAhead(() -> loop.execute(this::fetchNext));
      }
    }
  }

  private Optional<ListedChat> next() {
    return listing.get().stream()
        .limit(MAX_CHATS)
        .filter(chat -> !chat.equals(fetched.get(chat.storedId())))
        .findFirst();
  }
}
