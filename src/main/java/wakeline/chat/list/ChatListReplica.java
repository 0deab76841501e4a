package wakeline.chat.list;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.ListedChat.Pin;
import wakeline.chat.model.ListedChat.State;
import wakeline.chat.port.ChatStore;

/** The rows of the gateway's list that this computer has. Each change is saved. */
public final class ChatListReplica {
  private final ChatStore store;
  private final Runnable onChanged;
  private final Consumer<String> onDropped;
  private final Map<String, ListedChat> byId = new HashMap<>();
  private final Map<String, String> idByRoot = new HashMap<>();
  private @Nullable List<ListedChat> sorted;

  /** The last argument receives the stored id of each chat that is gone, and has no copy here. */
  public ChatListReplica(ChatStore store, Runnable onChanged, Consumer<String> onDropped) {
    this.store = store;
    this.onChanged = onChanged;
    this.onDropped = onDropped;
  }

  public void restore(List<ListedChat> saved) {
    saved.forEach(this::index);
  }

  /** The chat that was used last comes first. */
  public List<ListedChat> chats() {
    if (sorted == null) {
      sorted =
          byId.values().stream()
              .sorted(
                  Comparator.comparing(ListedChat::activeAt)
                      .reversed()
                      .thenComparing(ListedChat::storedId))
              .toList();
    }
    return sorted;
  }

  /** Finds a chat by its stored id, or by the one that it began with. */
  public Optional<ListedChat> find(String storedId) {
    return Optional.ofNullable(byId.get(storedId))
        .or(() -> Optional.ofNullable(idByRoot.get(storedId)).map(byId::get));
  }

  /**
   * Returns the row that this one replaces, which has another id if the chat has been compacted.
   */
  Optional<ListedChat> earlier(ListedChat chat) {
    return find(chat.storedId()).or(() -> find(chat.rootId()));
  }

  /** Takes rows from the gateway, which knows nothing of the pins that are kept here. */
  void merge(List<ListedChat> listed) {
    put(
        listed.stream()
            .map(
                it ->
                    it.pin() == Pin.NONE
                            && earlier(it).map(ListedChat::pin).equals(Optional.of(Pin.LOCAL))
                        ? it.with(Pin.LOCAL)
                        : it)
            .toList());
  }

  void put(List<ListedChat> rows) {
    List<ListedChat> changed =
        rows.stream().filter(it -> !it.equals(byId.get(it.storedId()))).toList();
    List<String> replaced =
        changed.stream()
            .flatMap(
                it ->
                    find(it.rootId())
                        .map(ListedChat::storedId)
                        .filter(id -> !id.equals(it.storedId()))
                        .stream())
            .toList();
    save(changed, replaced);
  }

  /** Takes rows off the list. One whose chat has a copy here is kept, so that nothing is lost. */
  void unlist(List<ListedChat> rows, Predicate<ListedChat> hasCopy) {
    Map<Boolean, List<ListedChat>> kept = rows.stream().collect(Collectors.partitioningBy(hasCopy));
    List<String> dropped =
        kept.getOrDefault(false, List.of()).stream().map(ListedChat::storedId).toList();
    save(
        kept.getOrDefault(true, List.of()).stream().map(it -> it.with(State.UNLISTED)).toList(),
        dropped);
    dropped.forEach(onDropped);
  }

  private void save(List<ListedChat> changed, List<String> removed) {
    if (changed.isEmpty() && removed.isEmpty()) {
      return;
    }
    for (String id : removed) {
      Optional.ofNullable(byId.remove(id)).ifPresent(it -> idByRoot.remove(it.rootId(), id));
    }
    sorted = null;
    changed.forEach(this::index);
    store.saveListing(changed, removed);
    onChanged.run();
  }

  private void index(ListedChat chat) {
    byId.put(chat.storedId(), chat);
    idByRoot.put(chat.rootId(), chat.storedId());
    sorted = null;
  }
}
