package wakeline.chat.sqlite;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.port.ChatStore;
import wakeline.chat.port.ChatStore.ChatExtras;
import wakeline.chat.port.ChatStore.SavedChat;
import wakeline.store.Database;
import wakeline.store.StoreResult;

/** A database with one connection's store, and blocking calls on it. */
record OpenStore(Database database, SqliteChatStore store) implements AutoCloseable {
  static final Instant NOON = Instant.parse("2026-03-01T12:00:00.123Z");
  static final ChatRecord CHAT =
      new ChatRecord("chat-1", new ChatIds("stored-1", "live-1"), "Plans", true, NOON);

  static OpenStore at(Path file, ProcessKind processKind) throws IOException {
    return of(Database.open(file), "home", processKind);
  }

  static OpenStore of(Database database, String connection, ProcessKind processKind)
      throws IOException {
    database.await(
        sql ->
            sql.update(
                "INSERT OR IGNORE INTO connection VALUES (?1, ?1, '', '', '', '', '', '', 0, 0, 0, 0, 0, NULL, '', '', 0, 0)",
                connection));
    return new OpenStore(
        database, new SqliteChatStore(database, Runnable::run, connection, 0, processKind));
  }

  static OutboxMessage waiting(String id, String text) {
    return new OutboxMessage(
        id, text, OutboxMessage.State.WAITING, "", NOON, HistoryPosition.START, "", "");
  }

  /** Throws with the reason if the commit failed. */
  static <T> T committed(Consumer<Consumer<StoreResult<T>>> operation) throws IOException {
    var result = new CompletableFuture<StoreResult<T>>();
    operation.accept(result::complete);
    return switch (result.join()) {
      case StoreResult.Ok<T> done -> done.value();
      case StoreResult.Failed<T> failed -> throw new IOException(failed.reason());
    };
  }

  ChatStore.Saved load() throws IOException {
    return committed(store::load);
  }

  List<OutboxMessage> outbox() throws IOException {
    return load().chats().stream().flatMap(chat -> chat.outbox().stream()).toList();
  }

  Map<String, ChatExtras> extras() throws IOException {
    return load().chats().stream()
        .collect(Collectors.toMap(it -> it.chat().id(), SavedChat::extras));
  }

  List<Entry> history() throws IOException {
    return committed(done -> store.loadHistory(CHAT.id(), done));
  }

  void enqueue(OutboxMessage message) throws IOException {
    OpenStore.<OutboxMessage>committed(done -> store.enqueue(CHAT, message, done));
  }

  void update(OutboxMessage message) throws IOException {
    OpenStore.<OutboxMessage>committed(done -> store.update(CHAT, message, done));
  }

  void remove(OutboxMessage message) throws IOException {
    OpenStore.<OutboxMessage>committed(done -> store.remove(message, done));
  }

  @Override
  public void close() {
    database.close();
  }
}
