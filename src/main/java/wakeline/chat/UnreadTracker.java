package wakeline.chat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import wakeline.chat.model.TurnResult;
import wakeline.chat.port.ChatStore;
import wakeline.chat.view.ChatNotification;
import wakeline.loop.Cancellable;

/** Tracks which chat the user can see, marks the others unread, and sends the notifications. */
final class UnreadTracker {
  private final List<Consumer<ChatNotification>> listeners = new CopyOnWriteArrayList<>();
  private final Set<String> unread = new HashSet<>();
  private final ChatStore store;
  private String openId = "";
  private boolean visible = true;

  UnreadTracker(ChatStore store) {
    this.store = store;
  }

  void restoreUnread(String chatId) {
    unread.add(chatId);
  }

  /** Any thread may subscribe. */
  Cancellable subscribe(Consumer<ChatNotification> listener) {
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
    setVisible(visible);
  }

  void setVisible(boolean now) {
    visible = now;
    if (visible) {
      if (unread.remove(openId)) {
        store.saveUnread(openId, false);
      }
      notifyListeners(new ChatNotification.Read(openId));
    }
  }

  void turnEnded(String chatId, String title, TurnResult result) {
    if (!isSeen(chatId) && unread.add(chatId)) {
      store.saveUnread(chatId, true);
    }
    notifyListeners(new ChatNotification.Finished(chatId, title, isSeen(chatId), result));
  }

  boolean isSeen(String chatId) {
    return visible && chatId.equals(openId);
  }

  void notifyListeners(ChatNotification notification) {
    listeners.forEach(listener -> listener.accept(notification));
  }
}
