package wakeline.hermes.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.ChatCommands;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.port.Uploads;
import wakeline.link.CallResult;

/**
 * One chat, in the dialect of the present socket. When that changes, nothing is carried over but
 * the chat's stored id: what the last gateway said of its events means nothing to this one.
 */
final class DialectChat implements RemoteChat {
  private final HermesChatGateway gateway;
  private final Consumer<TurnEvent> events;
  private Class<? extends Dialect> dialect;
  private RemoteChat chat;

  DialectChat(HermesChatGateway gateway, Consumer<TurnEvent> events) {
    this.gateway = gateway;
    this.events = events;
    this.dialect = gateway.dialect().getClass();
    this.chat = gateway.dialect().chat(gateway, events);
  }

  private RemoteChat current() {
    if (!dialect.isInstance(gateway.dialect())) {
      dialect = gateway.dialect().getClass();
      chat = gateway.dialect().chat(gateway, events);
    }
    return chat;
  }

  @Override
  public void attach(String chatId, ChatIds ids, Consumer<AttachResult> callback) {
    current().attach(chatId, ids, callback);
  }

  @Override
  public boolean receivesAllEvents() {
    return current().receivesAllEvents();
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
  public String model() {
    return current().model();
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
