package wakeline.chat.port;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.LostCall;
import wakeline.store.StoreResult;

/**
 * What the window keeps for a chat besides its words: attachments and marks. Operations share the
 * order and the rules of their {@link ChatStore}, and need the chat to be saved there.
 */
public interface ChatExtrasStore {
  /**
   * One chat's share.
   *
   * @param attachments attachments that no message has taken yet
   * @param staged images that the gateway may be keeping for the chat's next prompt
   * @param lostCall a call that has yet to be made harmless
   */
  record ChatExtras(
      List<Attachment> attachments,
      List<String> staged,
      boolean unread,
      Optional<LostCall> lostCall) {
    public static final ChatExtras NONE =
        new ChatExtras(List.of(), List.of(), false, Optional.empty());
  }

  void load(Consumer<StoreResult<Map<String, ChatExtras>>> done);

  /** Puts a file in the chat's tray. Enqueuing a message that names it takes it out. */
  void add(String chatId, Attachment file, byte[] content, Consumer<StoreResult<Attachment>> done);

  /** Drops a file from its tray. */
  void remove(Attachment file, Consumer<StoreResult<Attachment>> done);

  void content(Attachment file, Consumer<StoreResult<byte[]>> done);

  void saveStaged(String chatId, List<String> handles, Consumer<StoreResult<List<String>>> done);

  void saveLostCall(String chatId, Optional<LostCall> call);

  void saveUnread(String chatId, boolean unread);

  /** Forgets the chat with all that belongs to it. */
  void deleteChat(String chatId, Consumer<StoreResult<String>> done);
}
