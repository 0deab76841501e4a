package wakeline.simulation;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Usage;
import wakeline.chat.port.ChatStore;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.loop.Loop;
import wakeline.store.StoreResult;

/**
 * The store, in memory. Commits take time, and those that a crash catches are lost. Files and the
 * other extras are saved at once, and a draft's files do not outlast their process.
 */
public final class SimulatedStore implements ChatStore {
  public static final String FULL = "The disk is full.";

  private static final int PAGE = 4;

  private record Row(String chatId, OutboxMessage message) {}

  private final Map<String, ChatRecord> chats = new LinkedHashMap<>();
  private final Map<String, String> drafts = new HashMap<>();
  private final Map<String, History> histories = new HashMap<>();
  private final Map<String, Usage> usages = new HashMap<>();
  private final Map<String, Row> outbox = new LinkedHashMap<>();
  private final Map<String, ChatExtras> extras = new HashMap<>();
  private final Map<String, byte[]> contents = new HashMap<>();
  private final Queue<Runnable> pending = new ArrayDeque<>();
  public final Map<String, ListedChat> listing = new LinkedHashMap<>();
  private Loop app;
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
            new StoreResult.Ok<>(
                new Saved(
                    chats.values().stream().map(this::saved).toList(),
                    List.copyOf(listing.values()))),
        done);
  }

  /** No other process shares this store. */
  @Override
  public void adoptMessages(Consumer<StoreResult<List<SavedChat>>> done) {
    report(List.of(), done);
  }

  @Override
  public void loadUndecided(Consumer<StoreResult<List<SavedChat>>> done) {
    throw new UnsupportedOperationException("No command runs in a simulation.");
  }

  private SavedChat saved(ChatRecord chat) {
    return new SavedChat(
        chat,
        drafts.getOrDefault(chat.id(), ""),
        outbox.values().stream()
            .filter(row -> row.chatId.equals(chat.id()))
            .map(Row::message)
            .toList(),
        extrasOf(chat.id()));
  }

  @Override
  public void loadHistory(String chatId, Consumer<StoreResult<List<Entry>>> done) {
    inOrder(
        () -> new StoreResult.Ok<>(histories.getOrDefault(chatId, History.EMPTY).entries()), done);
  }

  /** Pages are tiny here, so that every schedule reads its histories in several. */
  @Override
  public void loadPage(
      String chatId, int before, int limit, Consumer<StoreResult<HistorySlice>> done) {
    inOrder(
        () -> {
          History saved = histories.getOrDefault(chatId, History.EMPTY);
          int end = Math.min(before, saved.end()) - saved.first();
          int first =
              Math.max(0, end - Math.min(limit, Math.max(PAGE, saved.rows().size() / PAGE)));
          var page = new History(saved.first() + first, saved.rows().subList(first, end));
          return new StoreResult.Ok<>(
              new HistorySlice(page, first == 0, 0, usages.getOrDefault(chatId, Usage.UNKNOWN)));
        },
        done);
  }

  @Override
  public void search(SearchQuery query, int limit, Consumer<StoreResult<List<SearchHit>>> done) {
    throw new UnsupportedOperationException("Nobody searches in a simulation.");
  }

  @Override
  public void countIncomplete(Consumer<StoreResult<Integer>> done) {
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
          return new StoreResult.Ok<>(message);
        },
        done);
  }

  @Override
  public void saveDraft(ChatRecord chat, String draft, Consumer<StoreResult<String>> done) {
    write(
        () -> {
          chats.put(chat.id(), chat);
          drafts.put(chat.id(), draft);
          return new StoreResult.Ok<>(draft);
        },
        done);
  }

  @Override
  public void saveUnread(String chatId, boolean unread) {
    ChatExtras old = extrasOf(chatId);
    extras.put(chatId, new ChatExtras(List.of(), old.staged(), unread, old.lostCall()));
  }

  @Override
  public void saveLostCall(String chatId, Optional<LostCall> call) {
    ChatExtras old = extrasOf(chatId);
    extras.put(chatId, new ChatExtras(List.of(), old.staged(), old.unread(), call));
  }

  @Override
  public void saveStaged(String chatId, List<String> handles, Consumer<StoreResult<String>> done) {
    ChatExtras old = extrasOf(chatId);
    extras.put(chatId, new ChatExtras(List.of(), handles, old.unread(), old.lostCall()));
    report(chatId, done);
  }

  @Override
  public void deleteChat(String chatId, Consumer<StoreResult<String>> done) {
    if (full) {
      app.execute(() -> done.accept(new StoreResult.Failed<>(FULL)));
    } else {
      chats.remove(chatId);
      report(chatId, done);
    }
  }

  @Override
  public void attach(
      String chatId, Attachment file, byte[] content, Consumer<StoreResult<Attachment>> done) {
    contents.put(file.id(), content);
    report(file, done);
  }

  @Override
  public void detach(Attachment file, Consumer<StoreResult<Attachment>> done) {
    contents.remove(file.id());
    report(file, done);
  }

  @Override
  public void loadContent(Attachment file, Consumer<StoreResult<byte[]>> done) {
    report(contents.get(file.id()), done);
  }

  private ChatExtras extrasOf(String chatId) {
    return extras.getOrDefault(chatId, ChatExtras.NONE);
  }

  private <T> void report(T value, Consumer<StoreResult<T>> done) {
    app.execute(() -> done.accept(new StoreResult.Ok<>(value)));
  }

  @Override
  public void saveHistory(ChatRecord chat, History before, History after) {
    saveChat(chat);
    save(() -> histories.put(chat.id(), after));
  }

  @Override
  public void saveChat(ChatRecord chat) {
    save(() -> chats.put(chat.id(), chat));
  }

  @Override
  public void saveListing(List<ListedChat> changed, List<String> removed) {
    save(
        () -> {
          removed.forEach(listing::remove);
          changed.forEach(it -> listing.put(it.storedId(), it));
        });
  }

  private StoreResult<OutboxMessage> put(ChatRecord chat, OutboxMessage message) {
    chats.put(chat.id(), chat);
    outbox.put(message.id(), new Row(chat.id(), message));
    return new StoreResult.Ok<>(message);
  }

  private void save(Runnable change) {
    write(
        () -> {
          change.run();
          return new StoreResult.Ok<>(true);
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
