package wakeline.chat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import wakeline.loop.Cancellable;

/** Which chat the user is looking at, and so what is news to them and what is unread. */
final class Attention {
  private final List<Consumer<ChatNews>> listeners = new CopyOnWriteArrayList<>();
  private final Set<String> unread = new HashSet<>();
  private final DeskStore store;
  private String openId = "";
  private boolean looking = true;

  Attention(DeskStore store) {
    this.store = store;
  }

  void restoreUnread(String chatId) {
    unread.add(chatId);
  }

  /** Any thread may subscribe. */
  Cancellable subscribe(Consumer<ChatNews> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  String openId() {
    return openId;
  }

  boolean isUnread(String chatId) {
    return unread.contains(chatId);
  }

  void open(String chatId) {
    openId = chatId;
    look(looking);
  }

  void look(boolean now) {
    looking = now;
    if (looking && unread.remove(openId)) {
      store.saveUnread(openId, false);
    }
  }

  void finished(String chatId, String title, TurnResult result) {
    if (!isSeen(chatId) && unread.add(chatId)) {
      store.saveUnread(chatId, true);
    }
    tell(new ChatNews.Finished(chatId, title, isSeen(chatId), result));
  }

  void asked(String chatId, String title, Request request) {
    tell(new ChatNews.Asked(chatId, title, isSeen(chatId), request));
  }

  private boolean isSeen(String chatId) {
    return looking && chatId.equals(openId);
  }

  private void tell(ChatNews news) {
    listeners.forEach(listener -> listener.accept(news));
  }
}
