package wakeline.simulation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import wakeline.chat.DeskStore;
import wakeline.chat.Enclosure;
import wakeline.chat.LostCall;
import wakeline.store.Commit;

/** Attachments and marks, in memory. A tray does not outlast its process here. */
final class MemoryDesk implements DeskStore {
  private final Map<String, Desk> desks = new HashMap<>();
  private final Map<String, byte[]> contents = new HashMap<>();
  private final Executor app;
  private final BooleanSupplier full;
  private final Consumer<String> forgetChat;

  MemoryDesk(Executor app, Consumer<String> forgetChat, BooleanSupplier full) {
    this.full = full;
    this.app = app;
    this.forgetChat = forgetChat;
  }

  @Override
  public void load(Consumer<Commit<Map<String, Desk>>> done) {
    report(Map.copyOf(desks), done);
  }

  @Override
  public void saveUnread(String chatId, boolean unread) {
    desks.put(chatId, new Desk(List.of(), of(chatId).staged(), unread, of(chatId).lostCall()));
  }

  @Override
  public void saveLostCall(String chatId, Optional<LostCall> call) {
    desks.put(chatId, new Desk(List.of(), of(chatId).staged(), of(chatId).unread(), call));
  }

  @Override
  public void deleteChat(String chatId, Consumer<Commit<String>> done) {
    if (full.getAsBoolean()) {
      app.execute(() -> done.accept(new Commit.Failed<>(Disk.FULL)));
      return;
    }
    forgetChat.accept(chatId);
    report(chatId, done);
  }

  @Override
  public void add(String chatId, Enclosure file, byte[] content, Consumer<Commit<Enclosure>> done) {
    contents.put(file.id(), content);
    report(file, done);
  }

  @Override
  public void remove(Enclosure file, Consumer<Commit<Enclosure>> done) {
    contents.remove(file.id());
    report(file, done);
  }

  @Override
  public void content(Enclosure file, Consumer<Commit<byte[]>> done) {
    report(contents.get(file.id()), done);
  }

  @Override
  public void saveStaged(String chatId, List<String> handles, Consumer<Commit<List<String>>> done) {
    desks.put(chatId, new Desk(List.of(), handles, of(chatId).unread(), of(chatId).lostCall()));
    report(handles, done);
  }

  private Desk of(String chatId) {
    return desks.getOrDefault(chatId, Desk.CLEAR);
  }

  private <T> void report(T value, Consumer<Commit<T>> done) {
    app.execute(() -> done.accept(new Commit.Done<>(value)));
  }
}
