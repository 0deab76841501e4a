package wakeline.chat.sqlite;

import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import wakeline.chat.model.ChatIds;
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
import wakeline.store.Database;
import wakeline.store.Sql;
import wakeline.store.StoreResult;

/** One connection's chats in the database. */
public final class SqliteChatStore implements ChatStore {
  private final Database database;
  private final Executor loop;
  private final String connectionId;
  private final OutboxTable outbox;
  private final ChatListTable listings;
  private final HistoryWriter histories;

  /** Numbers the saves of chat records in the order asked. */
  private final AtomicLong saves = new AtomicLong();

  /**
   * For each chat, the number of the last save or deletion that a retried one must not undo. Only
   * the database's thread touches it.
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
    this.outbox = new OutboxTable(connectionId, addressVersion, database.processes(), processKind);
    this.listings = new ChatListTable(connectionId);
    this.histories = new HistoryWriter(database);
  }

  @Override
  public void load(Consumer<StoreResult<Saved>> done) {
    transact(sql -> new Saved(chats(sql, outbox.adopt(sql)), listings.load(sql)), done);
  }

  @Override
  public void loadHistory(String chatId, Consumer<StoreResult<List<Entry>>> done) {
    EntryTable table = entries(chatId);
    transact(
        sql -> {
          Optional<List<Entry>> unsaved = histories.unfinished(table);
          return unsaved.isPresent() ? unsaved.get() : table.page(sql, END, END).entries();
        },
        done);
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
  public void enqueue(
      ChatRecord chat, OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done) {
    transactWithChat(
        chat,
        sql -> {
          takeFromDraft(sql, chat.id(), message.text());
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
    transactWithChat(
        chat,
        sql -> {
          putDraft(sql, chat.id(), draft);
          return draft;
        },
        done);
  }

  @Override
  public ChatExtrasStore extras() {
    return new SqliteChatExtrasStore(
        database, loop, connectionId, outbox.processKind(), this::deleted);
  }

  @Override
  public void saveHistory(ChatRecord chat, List<Entry> history, int unchanged) {
    histories.save(entries(chat.id()), history, unchanged, putUnlessSuperseded(chat));
  }

  @Override
  public void saveUsage(String chatId, Usage usage) {
    database.transactWithRetry(sql -> entries(chatId).putUsage(sql, usage));
  }

  @Override
  public void saveChat(ChatRecord chat) {
    database.transactWithRetry(putUnlessSuperseded(chat));
  }

  @Override
  public void saveListing(List<ListedChat> listing) {
    database.transactWithRetry(sql -> listings.replace(sql, listing));
  }

  private List<SavedChat> chats(Sql sql, Map<String, List<OutboxMessage>> messages)
      throws SQLException {
    return sql.query(
        "SELECT * FROM chat WHERE connection_id = ? ORDER BY active_at",
        row ->
            new SavedChat(
                new ChatRecord(
                    row.getString("id"),
                    new ChatIds(row.getString("stored_id"), row.getString("live_id")),
                    row.getString("title"),
                    row.getBoolean("established"),
                    Instant.ofEpochMilli(row.getLong("active_at"))),
                row.getString("draft"),
                messages.getOrDefault(row.getString("id"), List.of())),
        connectionId);
  }

  private int put(Sql sql, ChatRecord chat) throws SQLException {
    // Another process may know more of this chat, so what it learned is not unlearned.
    return sql.update(
        """
        INSERT INTO chat (connection_id, id, stored_id, live_id, title, established, active_at)
        VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET
          stored_id = iif(established AND NOT excluded.established, stored_id, excluded.stored_id),
          live_id = excluded.live_id,
          title = excluded.title,
          established = max(established, excluded.established),
          active_at = max(active_at, excluded.active_at)
        """,
        connectionId,
        chat.id(),
        chat.ids().stored(),
        chat.ids().live(),
        chat.title(),
        chat.established(),
        chat.activeAt().toEpochMilli());
  }

  private Database.Work<Integer> putUnlessSuperseded(ChatRecord chat) {
    long number = saves.incrementAndGet();
    return sql -> committed.getOrDefault(chat.id(), 0L) > number ? 0 : put(sql, chat);
  }

  private void deleted(String chatId) {
    committed.put(chatId, saves.incrementAndGet());
    histories.forget(entries(chatId));
  }

  private void putDraft(Sql sql, String chatId, String draft) throws SQLException {
    sql.update(
        "UPDATE chat SET draft = ? WHERE connection_id = ? AND id = ?",
        draft,
        connectionId,
        chatId);
  }

  private void takeFromDraft(Sql sql, String chatId, String sent) throws SQLException {
    String select = "SELECT draft FROM chat WHERE connection_id = ? AND id = ?";
    String draft = sql.query(select, row -> row.getString(1), connectionId, chatId).getFirst();
    if (draft.startsWith(sent)) {
      putDraft(sql, chatId, draft.substring(sent.length()));
    }
  }

  private EntryTable entries(String chatId) {
    return new EntryTable(connectionId, chatId);
  }

  /** Saves the chat's record and does the work, both or neither. */
  private <T> void transactWithChat(
      ChatRecord chat, Database.Work<T> work, Consumer<StoreResult<T>> done) {
    long number = saves.incrementAndGet();
    database.transact(
        sql -> {
          put(sql, chat);
          return work.run(sql);
        },
        result -> {
          if (result instanceof StoreResult.Done) {
            committed.put(chat.id(), number);
          }
          loop.execute(() -> done.accept(result));
        });
  }

  private <T> void transact(Database.Work<T> work, Consumer<StoreResult<T>> done) {
    database.transact(work, result -> loop.execute(() -> done.accept(result)));
  }
}
