package wakeline.chat.sqlite;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import wakeline.chat.ChatIds;
import wakeline.chat.ChatRecord;
import wakeline.chat.ChatStore;
import wakeline.chat.Entry;
import wakeline.chat.Mark;
import wakeline.chat.Outgoing;
import wakeline.store.Commit;
import wakeline.store.Database;

/** A database with one connection's store, and blocking calls on it. */
record OpenStore(Database database, SqliteChatStore store) implements AutoCloseable {
  static final Instant NOON = Instant.parse("2026-03-01T12:00:00.123Z");
  static final ChatRecord CHAT =
      new ChatRecord("chat-1", new ChatIds("stored-1", "live-1"), "Plans", true, NOON);

  static OpenStore at(Path file, FrontEnd frontEnd) throws IOException {
    return of(Database.open(file), "home", frontEnd);
  }

  static OpenStore of(Database database, String connection, FrontEnd frontEnd) throws IOException {
    database.await(
        sql ->
            sql.update(
                "INSERT OR IGNORE INTO connection VALUES (?1, ?1, '', '', '', '', '', '', 0, 0, 0, 0, 0, NULL, '', '', 0)",
                connection));
    return new OpenStore(
        database, new SqliteChatStore(database, Runnable::run, connection, 0, frontEnd));
  }

  static Outgoing waiting(String id, String text) {
    return new Outgoing(id, text, Outgoing.State.WAITING, "", NOON, Mark.START, "", "");
  }

  /** Throws with the reason if the commit failed. */
  static <T> T committed(Consumer<Consumer<Commit<T>>> operation) throws IOException {
    var commit = new CompletableFuture<Commit<T>>();
    operation.accept(commit::complete);
    return switch (commit.join()) {
      case Commit.Done<T> done -> done.value();
      case Commit.Failed<T> failed -> throw new IOException(failed.reason());
    };
  }

  ChatStore.Saved load() throws IOException {
    return committed(store::load);
  }

  List<Outgoing> outbox() throws IOException {
    return load().chats().stream().flatMap(chat -> chat.outbox().stream()).toList();
  }

  List<Entry> history() throws IOException {
    return committed(done -> store.loadHistory(CHAT.id(), done));
  }

  void enqueue(Outgoing message) throws IOException {
    OpenStore.<Outgoing>committed(done -> store.enqueue(CHAT, message, done));
  }

  void update(Outgoing message) throws IOException {
    OpenStore.<Outgoing>committed(done -> store.update(CHAT, message, done));
  }

  void remove(Outgoing message) throws IOException {
    OpenStore.<Outgoing>committed(done -> store.remove(message, done));
  }

  @Override
  public void close() {
    database.close();
  }
}
