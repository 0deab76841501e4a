package wakeline.chat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.store.Commit;

/**
 * What the window keeps for a chat besides its words: attachments and marks. Operations share the
 * order and the rules of their {@link ChatStore}, and need the chat to be saved there.
 */
public interface DeskStore {
  /**
   * One chat's share.
   *
   * @param tray attachments that no message has taken yet
   * @param staged images that the gateway may be keeping for the chat's next prompt
   * @param lostCall a call that has yet to be made harmless
   */
  record Desk(
      List<Enclosure> tray, List<String> staged, boolean unread, Optional<LostCall> lostCall) {
    public static final Desk CLEAR = new Desk(List.of(), List.of(), false, Optional.empty());
  }

  void load(Consumer<Commit<Map<String, Desk>>> done);

  /** Puts a file in the chat's tray. Enqueuing a message that names it takes it out. */
  void add(String chatId, Enclosure file, byte[] content, Consumer<Commit<Enclosure>> done);

  /** Drops a file from its tray. */
  void remove(Enclosure file, Consumer<Commit<Enclosure>> done);

  void content(Enclosure file, Consumer<Commit<byte[]>> done);

  void saveStaged(String chatId, List<String> handles, Consumer<Commit<List<String>>> done);

  void saveLostCall(String chatId, Optional<LostCall> call);

  void saveUnread(String chatId, boolean unread);

  /** Forgets the chat with all that belongs to it. */
  void deleteChat(String chatId, Consumer<Commit<String>> done);
}
