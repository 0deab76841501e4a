package wakeline.simulation;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Usage;
import wakeline.chat.port.ChatExtrasStore;
import wakeline.chat.port.ChatStore;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.loop.Loop;
import wakeline.store.StoreResult;

/** The store, in memory. Commits take time, and those that a crash catches are lost. */
public final class SimulatedStore implements ChatStore {
  public static final String FULL = "The disk is full.";

  private static final int PAGE = 4;

  private record Row(String chatId, OutboxMessage message) {}

  private final Map<String, ChatRecord> chats = new LinkedHashMap<>();
  private final Map<String, String> drafts = new HashMap<>();
  private final Map<String, List<Entry>> histories = new HashMap<>();
  private final Map<String, Usage> usages = new HashMap<>();
  private final Map<String, Row> outbox = new LinkedHashMap<>();
  private final Queue<Runnable> pending = new ArrayDeque<>();
  public List<ListedChat> listing = List.of();
  private Loop app;
  private final ChatExtrasStore extras =
      new SimulatedExtrasStore(task -> app.execute(task), chats::remove, () -> this.full);
  public Duration commitTakes = Duration.ofMillis(5);
  public boolean full;

  /** A new process takes over; what the last one had not committed is gone. */
  void mount(Loop next) {
    app = next;
    pending.clear();
  }

  /** The next commit lands, though its process dies before it hears so. */
  void finishOneCommit() {
    if (!pending.isEmpty()) {
      pending.remove().run();
    }
  }

  public boolean has(String chatId) {
    return chats.containsKey(chatId);
  }

  @Override
  public void load(Consumer<StoreResult<Saved>> done) {
    inOrder(
        () ->
            new StoreResult.Done<>(
                new Saved(chats.values().stream().map(this::saved).toList(), listing)),
        done);
  }

  private SavedChat saved(ChatRecord chat) {
    return new SavedChat(
        chat,
        drafts.getOrDefault(chat.id(), ""),
        outbox.values().stream()
            .filter(row -> row.chatId.equals(chat.id()))
            .map(Row::message)
            .toList());
  }

  @Override
  public void loadHistory(String chatId, Consumer<StoreResult<List<Entry>>> done) {
    inOrder(() -> new StoreResult.Done<>(histories.getOrDefault(chatId, List.of())), done);
  }

  /** Pages are tiny here, so that every schedule reads its histories in several. */
  @Override
  public void loadPage(
      String chatId, int before, int most, Consumer<StoreResult<HistorySlice>> done) {
    inOrder(
        () -> {
          List<Entry> history = histories.getOrDefault(chatId, List.of());
          int end = Math.min(before, history.size());
          int first = Math.max(0, end - Math.min(most, PAGE));
          return new StoreResult.Done<>(
              new HistorySlice(
                  first, history.subList(first, end), usages.getOrDefault(chatId, Usage.UNKNOWN)));
        },
        done);
  }

  @Override
  public void search(SearchQuery query, int most, Consumer<StoreResult<List<SearchHit>>> done) {
    throw new UnsupportedOperationException("Nobody searches in a simulation.");
  }

  @Override
  public void saveUsage(String chatId, Usage usage) {
    save(() -> usages.put(chatId, usage));
  }

  @Override
  public void enqueue(
      ChatRecord chat, OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done) {
    write(
        () -> {
          drafts.computeIfPresent(
              chat.id(),
              (_, draft) ->
                  draft.startsWith(message.text())
                      ? draft.substring(message.text().length())
                      : draft);
          return put(chat, message);
        },
        done);
  }

  @Override
  public void update(
      ChatRecord chat, OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done) {
    write(
        () ->
            outbox.containsKey(message.id())
                ? put(chat, message)
                : new StoreResult.Failed<>("No such row."),
        done);
  }

  @Override
  public void remove(OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done) {
    write(
        () -> {
          outbox.remove(message.id());
          return new StoreResult.Done<>(message);
        },
        done);
  }

  @Override
  public void saveDraft(ChatRecord chat, String draft, Consumer<StoreResult<String>> done) {
    write(
        () -> {
          chats.put(chat.id(), chat);
          drafts.put(chat.id(), draft);
          return new StoreResult.Done<>(draft);
        },
        done);
  }

  @Override
  public ChatExtrasStore extras() {
    return extras;
  }

  @Override
  public void saveHistory(ChatRecord chat, List<Entry> history, int unchanged) {
    saveChat(chat);
    save(() -> histories.put(chat.id(), history));
  }

  @Override
  public void saveChat(ChatRecord chat) {
    save(() -> chats.put(chat.id(), chat));
  }

  @Override
  public void saveListing(List<ListedChat> next) {
    save(() -> listing = next);
  }

  private StoreResult<OutboxMessage> put(ChatRecord chat, OutboxMessage message) {
    chats.put(chat.id(), chat);
    outbox.put(message.id(), new Row(chat.id(), message));
    return new StoreResult.Done<>(message);
  }

  private void save(Runnable change) {
    write(
        () -> {
          change.run();
          return new StoreResult.Done<>(true);
        },
        _ -> {});
  }

  private <T> void write(Supplier<StoreResult<T>> work, Consumer<StoreResult<T>> done) {
    inOrder(() -> full ? new StoreResult.Failed<>(FULL) : work.get(), done);
  }

  private <T> void inOrder(Supplier<StoreResult<T>> work, Consumer<StoreResult<T>> done) {
    pending.add(
        () -> {
          StoreResult<T> commit = work.get();
          app.execute(() -> done.accept(commit));
        });
    app.schedule(commitTakes, this::finishOneCommit);
  }
}
