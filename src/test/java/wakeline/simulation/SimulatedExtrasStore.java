package wakeline.simulation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.LostCall;
import wakeline.chat.port.ChatExtrasStore;
import wakeline.store.StoreResult;

/** Attachments and marks, in memory. A tray does not outlast its process here. */
final class SimulatedExtrasStore implements ChatExtrasStore {
  private final Map<String, ChatExtras> extrasByChat = new HashMap<>();
  private final Map<String, byte[]> contents = new HashMap<>();
  private final Executor app;
  private final BooleanSupplier full;
  private final Consumer<String> forgetChat;

  SimulatedExtrasStore(Executor app, Consumer<String> forgetChat, BooleanSupplier full) {
    this.full = full;
    this.app = app;
    this.forgetChat = forgetChat;
  }

  @Override
  public void load(Consumer<StoreResult<Map<String, ChatExtras>>> done) {
    report(Map.copyOf(extrasByChat), done);
  }

  @Override
  public void saveUnread(String chatId, boolean unread) {
    extrasByChat.put(
        chatId, new ChatExtras(List.of(), of(chatId).staged(), unread, of(chatId).lostCall()));
  }

  @Override
  public void saveLostCall(String chatId, Optional<LostCall> call) {
    extrasByChat.put(
        chatId, new ChatExtras(List.of(), of(chatId).staged(), of(chatId).unread(), call));
  }

  @Override
  public void deleteChat(String chatId, Consumer<StoreResult<String>> done) {
    if (full.getAsBoolean()) {
      app.execute(() -> done.accept(new StoreResult.Failed<>(SimulatedStore.FULL)));
      return;
    }
    forgetChat.accept(chatId);
    report(chatId, done);
  }

  @Override
  public void add(
      String chatId, Attachment file, byte[] content, Consumer<StoreResult<Attachment>> done) {
    contents.put(file.id(), content);
    report(file, done);
  }

  @Override
  public void remove(Attachment file, Consumer<StoreResult<Attachment>> done) {
    contents.remove(file.id());
    report(file, done);
  }

  @Override
  public void content(Attachment file, Consumer<StoreResult<byte[]>> done) {
    report(contents.get(file.id()), done);
  }

  @Override
  public void saveStaged(
      String chatId, List<String> handles, Consumer<StoreResult<List<String>>> done) {
    extrasByChat.put(
        chatId, new ChatExtras(List.of(), handles, of(chatId).unread(), of(chatId).lostCall()));
    report(handles, done);
  }

  private ChatExtras of(String chatId) {
    return extrasByChat.getOrDefault(chatId, ChatExtras.NONE);
  }

  private <T> void report(T value, Consumer<StoreResult<T>> done) {
    app.execute(() -> done.accept(new StoreResult.Done<>(value)));
  }
}
