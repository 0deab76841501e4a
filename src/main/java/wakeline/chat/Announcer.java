package wakeline.chat;

import java.util.function.Supplier;

/** Passes every step on, and makes news of those that the user may want to hear of. */
record Announcer(ChatJournal journal, Supplier<ChatList> chats) implements ChatJournal {
  @Override
  public void delivery(String chatId, Outgoing message) {
    journal.delivery(chatId, message);
  }

  @Override
  public void left(String chatId, Outgoing message) {
    journal.left(chatId, message);
  }

  @Override
  public void answerFailed(String chatId, Request request) {
    journal.answerFailed(chatId, request);
  }

  @Override
  public void unavailable(String chatId) {
    journal.unavailable(chatId);
  }

  @Override
  public void finished(String chatId, TurnResult result) {
    journal.finished(chatId, result);
    ChatList list = chats.get();
    list.find(chatId).ifPresent(it -> list.attention().finished(chatId, it.title(), result));
  }

  @Override
  public void asked(String chatId, Request request) {
    journal.asked(chatId, request);
    ChatList list = chats.get();
    list.find(chatId).ifPresent(it -> list.attention().asked(chatId, it.title(), request));
  }
}
