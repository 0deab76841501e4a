package wakeline.chat;

import java.util.function.Supplier;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnResult;
import wakeline.chat.port.ChatListener;

/** Passes every step on, and makes news of those that the user may want to hear of. */
record ChatEventPublisher(ChatListener listener, Supplier<ChatList> chats) implements ChatListener {
  @Override
  public void onMessageChanged(String chatId, OutboxMessage message) {
    listener.onMessageChanged(chatId, message);
  }

  @Override
  public void onMessageRemoved(String chatId, OutboxMessage message) {
    listener.onMessageRemoved(chatId, message);
  }

  @Override
  public void onAnswerFailed(String chatId, Request request) {
    listener.onAnswerFailed(chatId, request);
  }

  @Override
  public void onUnavailable(String chatId) {
    listener.onUnavailable(chatId);
  }

  @Override
  public void onTurnEnded(String chatId, TurnResult result) {
    listener.onTurnEnded(chatId, result);
    ChatList list = chats.get();
    list.find(chatId).ifPresent(it -> list.unreadTracker().turnEnded(chatId, it.title(), result));
  }

  @Override
  public void onRequest(String chatId, Request request) {
    listener.onRequest(chatId, request);
    ChatList list = chats.get();
    list.find(chatId)
        .ifPresent(it -> list.unreadTracker().requestRaised(chatId, it.title(), request));
  }
}
