package wakeline.hermes.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSettings;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.Request;
import wakeline.chat.port.ChatCommands;
import wakeline.chat.port.HistoryEditor;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.port.Uploads;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.wire.Dialect;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/**
 * Passes a chat's calls to the dialect of the current socket. A change of dialect starts from a new
 * object, because the event numbers and live ids of one server mean nothing to another.
 */
final class DialectChat implements RemoteChat {
  private final ChatSocket socket;
  private final Supplier<RemoteChat> factory;
  private Dialect dialect;
  private RemoteChat chat;

  DialectChat(ChatSocket socket, Supplier<RemoteChat> factory) {
    this.socket = socket;
    this.factory = factory;
    this.dialect = socket.dialect();
    this.chat = factory.get();
  }

  private RemoteChat current() {
    socket.loop().assertOnLoop();
    if (dialect != socket.dialect()) {
      dialect = socket.dialect();
      chat = factory.get();
    }
    return chat;
  }

  @Override
  public void attach(String chatId, ChatIds ids, Consumer<AttachResult> callback) {
    current().attach(chatId, ids, callback);
  }

  @Override
  public Cancellable fetchPage(
      String storedId,
      String cursor,
      int limit,
      LongConsumer onBytes,
      Consumer<PageResult> callback) {
    return current().fetchPage(storedId, cursor, limit, onBytes, callback);
  }

  @Override
  public boolean receivesAllEvents() {
    return current().receivesAllEvents();
  }

  @Override
  public void checkEvents(Runnable onMayBeLost) {
    current().checkEvents(onMayBeLost);
  }

  @Override
  public boolean keepsReceipts() {
    return current().keepsReceipts();
  }

  @Override
  public void submit(
      String text, List<Attachment> files, String submissionId, Consumer<SubmitResult> callback) {
    current().submit(text, files, submissionId, callback);
  }

  @Override
  public void block(LostCall call) {
    current().block(call);
  }

  @Override
  public Optional<LostCall> lostCall() {
    return current().lostCall();
  }

  @Override
  public ChatSettings settings() {
    return current().settings();
  }

  @Override
  public HistoryEditor historyEditor() {
    return current().historyEditor();
  }

  @Override
  public ChatCommands commands() {
    return current().commands();
  }

  @Override
  public Uploads uploads() {
    return current().uploads();
  }

  @Override
  public void interrupt(Consumer<CallResult<Boolean>> callback) {
    current().interrupt(callback);
  }

  @Override
  public void answer(
      Request request, Request.Answer answer, Consumer<CallResult<Boolean>> callback) {
    current().answer(request, answer, callback);
  }

  @Override
  public void isRunning(Consumer<CallResult<Boolean>> callback) {
    current().isRunning(callback);
  }
}
