package wakeline.simulation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import wakeline.chat.DeskStore;
import wakeline.chat.Enclosure;
import wakeline.store.Commit;

/** Unread marks and deletions, in memory. Attachments are tested on a real database. */
final class MemoryDesk implements DeskStore {
  private final Map<String, Desk> desks = new HashMap<>();
  private final Executor app;
  private final Consumer<String> forgetChat;

  MemoryDesk(Executor app, Consumer<String> forgetChat) {
    this.app = app;
    this.forgetChat = forgetChat;
  }

  @Override
  public void load(Consumer<Commit<Map<String, Desk>>> done) {
    app.execute(() -> done.accept(new Commit.Done<>(Map.copyOf(desks))));
  }

  @Override
  public void saveUnread(String chatId, boolean unread) {
    desks.put(chatId, new Desk(List.of(), List.of(), unread));
  }

  @Override
  public void deleteChat(String chatId, Consumer<Commit<String>> done) {
    forgetChat.accept(chatId);
    app.execute(() -> done.accept(new Commit.Done<>(chatId)));
  }

  @Override
  public void add(String chatId, Enclosure file, byte[] content, Consumer<Commit<Enclosure>> done) {
    throw notSimulated();
  }

  @Override
  public void remove(Enclosure file, Consumer<Commit<Enclosure>> done) {
    throw notSimulated();
  }

  @Override
  public void content(Enclosure file, Consumer<Commit<byte[]>> done) {
    throw notSimulated();
  }

  @Override
  public void saveStaged(String chatId, List<String> handles, Consumer<Commit<List<String>>> done) {
    throw notSimulated();
  }

  private static AssertionError notSimulated() {
    return new AssertionError("A message without attachments made use of them.");
  }
}
