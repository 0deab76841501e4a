package wakeline.chat.port;

import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Usage;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.store.StoreResult;

/**
 * One connection's chats on disk. Operations take effect in the order asked, each whole or not at
 * all. Callbacks are on the loop, and never nest. If a save with no callback fails, the store tries
 * it again later.
 */
public interface ChatStore {
  /** A position past the end of every history. */
  int END = Integer.MAX_VALUE;

  /** A chat with its draft and the messages that this process now owns, oldest first. */
  record SavedChat(ChatRecord chat, String draft, List<OutboxMessage> outbox) {}

  /** Everything but the histories. */
  record Saved(List<SavedChat> chats, List<ListedChat> listing) {}

  /** Loads the chats, and takes over the messages of processes that have ended. */
  void load(Consumer<StoreResult<Saved>> done);

  void loadHistory(String chatId, Consumer<StoreResult<List<Entry>>> done);

  /** Loads up to so many entries that end before a position, in a time that only they set. */
  void loadPage(String chatId, int before, int limit, Consumer<StoreResult<HistorySlice>> done);

  /** Searches every history with a query that is not empty. What was saved last comes first. */
  void search(SearchQuery query, int limit, Consumer<StoreResult<List<SearchHit>>> done);

  /** Adds a message. If the chat's draft begins with its text, that text leaves the draft. */
  void enqueue(ChatRecord chat, OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done);

  /** Changes a message, which keeps its place, together with the chat's ids. */
  void update(ChatRecord chat, OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done);

  void remove(OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done);

  void saveDraft(ChatRecord chat, String draft, Consumer<StoreResult<String>> done);

  default void saveDraft(ChatRecord chat, String draft) {
    saveDraft(chat, draft, _ -> {});
  }

  ChatExtrasStore extras();

  /**
   * Saves the chat, with a history whose first {@code unchanged} entries are saved already. Later
   * operations may overtake the rest of a long one.
   */
  void saveHistory(ChatRecord chat, List<Entry> history, int unchanged);

  void saveUsage(String chatId, Usage usage);

  void saveChat(ChatRecord chat);

  void saveListing(List<ListedChat> listing);
}
