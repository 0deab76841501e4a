package wakeline.chat.port;

/** The copies of a chat's files that this computer keeps. */
public interface ChatFiles {
  /** This suits a front end that shows no files. */
  ChatFiles NONE = new ChatFiles() {};

  /** The gateway has stored a picture of the user's at this path. */
  default void onUploaded(String chatId, String path, byte[] content) {}

  default void onChatDeleted(String chatId) {}
}
