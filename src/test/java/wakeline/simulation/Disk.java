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
import wakeline.chat.ChatRecord;
import wakeline.chat.ChatStore;
import wakeline.chat.DeskStore;
import wakeline.chat.Entry;
import wakeline.chat.Hit;
import wakeline.chat.ListedChat;
import wakeline.chat.Outgoing;
import wakeline.chat.Page;
import wakeline.chat.SearchQuery;
import wakeline.chat.Usage;
import wakeline.loop.Loop;
import wakeline.store.Commit;

/** The store, in memory. Commits take time, and those that a crash catches are lost. */
final class Disk implements ChatStore {
  static final String FULL = "The disk is full.";

  private static final int PAGE = 4;

  private record Row(String chatId, Outgoing message) {}

  private final Map<String, ChatRecord> chats = new LinkedHashMap<>();
  private final Map<String, String> drafts = new HashMap<>();
  private final Map<String, List<Entry>> histories = new HashMap<>();
  private final Map<String, Usage> usages = new HashMap<>();
  private final Map<String, Row> outbox = new LinkedHashMap<>();
  private final Queue<Runnable> pending = new ArrayDeque<>();
  List<ListedChat> listing = List.of();
  private Loop app;
  private final DeskStore desk =
      new MemoryDesk(task -> app.execute(task), chats::remove, () -> this.full);
  Duration commitTakes = Duration.ofMillis(5);
  boolean full;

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

  boolean has(String chatId) {
    return chats.containsKey(chatId);
  }

  @Override
  public void load(Consumer<Commit<Saved>> done) {
    inOrder(
        () ->
            new Commit.Done<>(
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
  public void loadHistory(String chatId, Consumer<Commit<List<Entry>>> done) {
    inOrder(() -> new Commit.Done<>(histories.getOrDefault(chatId, List.of())), done);
  }

  /** Pages are tiny here, so that every schedule reads its histories in several. */
  @Override
  public void loadPage(String chatId, int before, int most, Consumer<Commit<Page>> done) {
    inOrder(
        () -> {
          List<Entry> history = histories.getOrDefault(chatId, List.of());
          int end = Math.min(before, history.size());
          int first = Math.max(0, end - Math.min(most, PAGE));
          return new Commit.Done<>(
              new Page(
                  first, history.subList(first, end), usages.getOrDefault(chatId, Usage.UNKNOWN)));
        },
        done);
  }

  @Override
  public void search(SearchQuery query, int most, Consumer<Commit<List<Hit>>> done) {
    throw new UnsupportedOperationException("Nobody searches in a simulation.");
  }

  @Override
  public void saveUsage(String chatId, Usage usage) {
    save(() -> usages.put(chatId, usage));
  }

  @Override
  public void enqueue(ChatRecord chat, Outgoing message, Consumer<Commit<Outgoing>> done) {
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
  public void update(ChatRecord chat, Outgoing message, Consumer<Commit<Outgoing>> done) {
    write(
        () ->
            outbox.containsKey(message.id())
                ? put(chat, message)
                : new Commit.Failed<>("No such row."),
        done);
  }

  @Override
  public void remove(Outgoing message, Consumer<Commit<Outgoing>> done) {
    write(
        () -> {
          outbox.remove(message.id());
          return new Commit.Done<>(message);
        },
        done);
  }

  @Override
  public void saveDraft(ChatRecord chat, String draft, Consumer<Commit<String>> done) {
    write(
        () -> {
          chats.put(chat.id(), chat);
          drafts.put(chat.id(), draft);
          return new Commit.Done<>(draft);
        },
        done);
  }

  @Override
  public DeskStore desk() {
    return desk;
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

  private Commit<Outgoing> put(ChatRecord chat, Outgoing message) {
    chats.put(chat.id(), chat);
    outbox.put(message.id(), new Row(chat.id(), message));
    return new Commit.Done<>(message);
  }

  private void save(Runnable change) {
    write(
        () -> {
          change.run();
          return new Commit.Done<>(true);
        },
        _ -> {});
  }

  private <T> void write(Supplier<Commit<T>> work, Consumer<Commit<T>> done) {
    inOrder(() -> full ? new Commit.Failed<>(FULL) : work.get(), done);
  }

  private <T> void inOrder(Supplier<Commit<T>> work, Consumer<Commit<T>> done) {
    pending.add(
        () -> {
          Commit<T> commit = work.get();
          app.execute(() -> done.accept(commit));
        });
    app.schedule(commitTakes, this::finishOneCommit);
  }
}
