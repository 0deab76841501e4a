package wakeline.chat.sqlite;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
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
import wakeline.store.Database;
import wakeline.store.Sql;
import wakeline.store.StoreResult;

/** One connection's chats in the database. */
public final class SqliteChatStore implements ChatStore {
  private final Database database;
  private final Executor loop;
  private final String connectionId;
  private final ChatTable chats;
  private final OutboxTable outbox;
  private final ChatListTable listings;

  /** Numbers the saves of chat records in the order asked. */
  private final AtomicLong saves = new AtomicLong();

  /**
   * Holds, for each chat, the number of the last save or deletion, which a retried save must not
   * undo. Only the database's thread touches it.
   */
  private final Map<String, Long> committed = new HashMap<>();

  /** Takes the version of the connection's addresses that this process dials. */
  public SqliteChatStore(
      Database database,
      Executor loop,
      String connectionId,
      int addressVersion,
      ProcessKind processKind) {
    this.database = database;
    this.loop = loop;
    this.connectionId = connectionId;
    this.chats = new ChatTable(connectionId);
    this.outbox = new OutboxTable(connectionId, addressVersion, database.processes(), processKind);
    this.listings = new ChatListTable(connectionId);
  }

  @Override
  public void load(Consumer<StoreResult<Saved>> done) {
    transact(
        sql -> {
          outbox.adopt(sql);
          return new Saved(
              chats.load(sql, outbox.loadOwn(sql, _ -> true), outbox.processKind()),
              listings.load(sql));
        },
        done);
  }

  @Override
  public void adoptMessages(Consumer<StoreResult<List<SavedChat>>> done) {
    transact(
        sql -> {
          Set<String> adopted = outbox.adopt(sql);
          return adopted.isEmpty()
              ? List.of()
              : chatsOf(sql, outbox.loadOwn(sql, adopted::contains));
        },
        done);
  }

  @Override
  public void loadUndecided(Consumer<StoreResult<List<SavedChat>>> done) {
    transact(sql -> chatsOf(sql, outbox.loadUndecided(sql)), done);
  }

  private List<SavedChat> chatsOf(Sql sql, Map<String, List<OutboxMessage>> messages)
      throws SQLException {
    return chats.load(sql, messages, outbox.processKind()).stream()
        .filter(chat -> !chat.outbox().isEmpty())
        .toList();
  }

  @Override
  public void loadHistory(String chatId, Consumer<StoreResult<List<Entry>>> done) {
    transact(sql -> entries(chatId).page(sql, END, END).history().entries(), done);
  }

  @Override
  public void loadPage(
      String chatId, int before, int limit, Consumer<StoreResult<HistorySlice>> done) {
    transact(sql -> entries(chatId).page(sql, before, limit), done);
  }

  @Override
  public void search(SearchQuery query, int limit, Consumer<StoreResult<List<SearchHit>>> done) {
    transact(sql -> new EntrySearch(connectionId).find(sql, query, limit), done);
  }

  @Override
  public void countIncomplete(Consumer<StoreResult<Integer>> done) {
    transact(new EntrySearch(connectionId)::countIncomplete, done);
  }

  @Override
  public void enqueue(
      ChatRecord chat, OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done) {
    transactWithChat(
        chat,
        sql -> {
          chats.takeFromDraft(sql, chat.id(), message.text());
          return outbox.insert(sql, chat.id(), message);
        },
        done);
  }

  @Override
  public void update(
      ChatRecord chat, OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done) {
    transactWithChat(chat, sql -> outbox.update(sql, message), done);
  }

  @Override
  public void remove(OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done) {
    transact(sql -> outbox.delete(sql, message), done);
  }

  @Override
  public void saveDraft(ChatRecord chat, String draft, Consumer<StoreResult<String>> done) {
    transactWithChat(chat, sql -> chats.set(sql, chat.id(), "draft", draft), done);
  }

  @Override
  public void saveUnread(String chatId, boolean unread) {
    database.transactWithRetry(sql -> chats.set(sql, chatId, "unread", unread));
  }

  @Override
  public void saveLostCall(String chatId, Optional<LostCall> call) {
    database.transactWithRetry(sql -> chats.setLostCall(sql, chatId, call));
  }

  @Override
  public void attach(
      String chatId, Attachment file, byte[] content, Consumer<StoreResult<Attachment>> done) {
    transact(sql -> AttachmentTable.insert(sql, connectionId, chatId, file, content), done);
  }

  @Override
  public void detach(Attachment file, Consumer<StoreResult<Attachment>> done) {
    transact(sql -> AttachmentTable.deleteFromDraft(sql, file), done);
  }

  @Override
  public void loadContent(Attachment file, Consumer<StoreResult<byte[]>> done) {
    transact(sql -> AttachmentTable.content(sql, file), done);
  }

  @Override
  public void saveStaged(String chatId, List<String> handles, Consumer<StoreResult<String>> done) {
    transact(sql -> chats.set(sql, chatId, "staged", String.join("\n", handles)), done);
  }

  @Override
  public void deleteChat(String chatId, Consumer<StoreResult<String>> done) {
    Runnable dropPendingSaves = () -> committed.put(chatId, saves.incrementAndGet());
    transact(sql -> chats.delete(sql, chatId, database.processes().self()), dropPendingSaves, done);
  }

  @Override
  public void saveHistory(ChatRecord chat, History before, History after) {
    Database.Work<Integer> putChat = putUnlessSuperseded(chat);
    database.transactWithRetry(
        sql -> {
          putChat.run(sql);
          return entries(chat.id()).replace(sql, before, after);
        });
  }

  @Override
  public void saveUsage(String chatId, Usage usage) {
    database.transactWithRetry(sql -> entries(chatId).putUsage(sql, usage));
  }

  @Override
  public void saveChat(ChatRecord chat) {
    database.transactWithRetry(putUnlessSuperseded(chat));
  }

  /** The window finds what is new by comparing with this copy, so a command leaves it as it is. */
  @Override
  public void saveListing(List<ListedChat> changed, List<String> removed) {
    if (outbox.processKind() == ProcessKind.WINDOW) {
      database.transactWithRetry(sql -> listings.save(sql, changed, removed));
    }
  }

  private Database.Work<Integer> putUnlessSuperseded(ChatRecord chat) {
    long number = saves.incrementAndGet();
    return sql -> committed.getOrDefault(chat.id(), 0L) > number ? 0 : chats.put(sql, chat);
  }

  private EntryTable entries(String chatId) {
    return new EntryTable(connectionId, chatId);
  }

  /** Saves the chat's record and does the work in one transaction. */
  private <T> void transactWithChat(
      ChatRecord chat, Database.Work<T> work, Consumer<StoreResult<T>> done) {
    long number = saves.incrementAndGet();
    transact(
        sql -> {
          chats.put(sql, chat);
          return work.run(sql);
        },
        () -> committed.put(chat.id(), number),
        done);
  }

  private <T> void transact(Database.Work<T> work, Consumer<StoreResult<T>> done) {
    transact(work, () -> {}, done);
  }

  /** Runs {@code onCommit} on the database's thread, before any later transaction. */
  private <T> void transact(
      Database.Work<T> work, Runnable onCommit, Consumer<StoreResult<T>> done) {
    database.transact(
        work,
        result -> {
          if (result instanceof StoreResult.Ok) {
            onCommit.run();
          }
          loop.execute(() -> done.accept(result));
        });
  }
}
