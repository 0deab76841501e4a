package wakeline.chat.port;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Usage;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.store.StoreResult;

/**
 * One connection's chats on disk. Operations take effect in the order asked, each completely or not
 * at all. Callbacks are on the loop, and never nest. If a save without a callback fails, the store
 * tries it again later. An operation that takes only a chat's id needs the chat to be saved.
 */
public interface ChatStore {
  /** This position is past the end of every history. */
  int END = Integer.MAX_VALUE;

  /** Everything but the histories. */
  record Saved(List<SavedChat> chats, List<ListedChat> listing) {}

  /** A chat with its draft and the messages that this process owns, oldest first. */
  record SavedChat(ChatRecord chat, String draft, List<OutboxMessage> outbox, ChatExtras extras) {}

  /**
   * What only the window keeps of a chat.
   *
   * @param attachments the files that are attached to the draft
   * @param staged the images that the gateway may be keeping for the chat's next prompt
   */
  record ChatExtras(
      List<Attachment> attachments,
      List<String> staged,
      boolean unread,
      Optional<LostCall> lostCall) {
    public static final ChatExtras NONE =
        new ChatExtras(List.of(), List.of(), false, Optional.empty());
  }

  /** Loads the chats, and takes over the messages of processes that have ended. */
  void load(Consumer<StoreResult<Saved>> done);

  /** Takes over the messages of processes that have ended since, and reports only those. */
  void adoptMessages(Consumer<StoreResult<List<SavedChat>>> done);

  /** Loads the messages that need a decision, whichever process owns them. */
  void loadUndecided(Consumer<StoreResult<List<SavedChat>>> done);

  void saveChat(ChatRecord chat);

  /** Deletes the chat with everything that belongs to it. */
  void deleteChat(String chatId, Consumer<StoreResult<String>> done);

  /** Adds or replaces some rows of the gateway's list, and removes those with these stored ids. */
  void saveListing(List<ListedChat> changed, List<String> removed);

  void saveDraft(ChatRecord chat, String draft, Consumer<StoreResult<String>> done);

  void saveUnread(String chatId, boolean unread);

  /** Adds a message, and takes its attachments and any leading copy of its text from the draft. */
  void enqueue(ChatRecord chat, OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done);

  /** Saves a message, which keeps its place, together with the chat's record. */
  void update(ChatRecord chat, OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done);

  void remove(OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done);

  void saveLostCall(String chatId, Optional<LostCall> call);

  /** Attaches a file to the chat's draft. */
  void attach(
      String chatId, Attachment file, byte[] content, Consumer<StoreResult<Attachment>> done);

  /** Deletes a file, unless a message has taken it. */
  void detach(Attachment file, Consumer<StoreResult<Attachment>> done);

  void loadContent(Attachment file, Consumer<StoreResult<byte[]>> done);

  void saveStaged(String chatId, List<String> handles, Consumer<StoreResult<String>> done);

  void loadHistory(String chatId, Consumer<StoreResult<List<Entry>>> done);

  /** Loads the entries that end before a position. The time taken depends only on the limit. */
  void loadPage(String chatId, int before, int limit, Consumer<StoreResult<HistorySlice>> done);

  /**
   * Saves the chat with its history. If the store has {@code before}, it writes only the rows that
   * differ.
   */
  void saveHistory(ChatRecord chat, History before, History after);

  void saveUsage(String chatId, Usage usage);

  /** Searches every history, the most recently saved entries first. The query must not be empty. */
  void search(SearchQuery query, int limit, Consumer<StoreResult<List<SearchHit>>> done);

  /** Counts the chats that have a gap, or that the gateway lists and that have no entries here. */
  void countIncomplete(Consumer<StoreResult<Integer>> done);
}
