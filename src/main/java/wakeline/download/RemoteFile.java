package wakeline.download;

import java.time.Instant;
import java.util.regex.Pattern;

/**
 * A file that a message names.
 *
 * @param path as the message has it
 * @param version the time of that message. An agent often writes a new chart over the last one, and
 *     each message keeps its own
 * @param folder the chat's working folder, or empty if that is unknown
 */
public record RemoteFile(String chatId, String path, Instant version, String folder) {
  private static final Pattern ABSOLUTE = Pattern.compile("/|~/|[A-Za-z]:[/\\\\]");

  /** A gateway on Windows would sign in to whichever machine such a path names. */
  private static final Pattern NETWORK = Pattern.compile("[/\\\\]{2}|\\\\");

  private static final Pattern PICTURE = Pattern.compile("(?is).*\\.(png|jpe?g|gif|webp|bmp)");

  /** Returns a file that the user has uploaded. A later upload to the same path replaces it. */
  public static RemoteFile uploaded(String chatId, String path) {
    return new RemoteFile(chatId, path, Instant.EPOCH, "");
  }

  public static boolean isAbsolute(String path) {
    return ABSOLUTE.matcher(path).lookingAt();
  }

  public boolean isPicture() {
    return PICTURE.matcher(path).matches();
  }

  /** Returns a name that is safe to show and to save under. */
  public String name() {
    return FileNames.safeName(path);
  }

  String absolutePath() throws FileRefusedException {
    if (NETWORK.matcher(path).lookingAt()) {
      throw new FileRefusedException(
          "This path leads to another machine than the gateway, so it is not fetched.");
    }
    if (isAbsolute(path)) {
      return path;
    }
    if (folder.isEmpty()) {
      throw new FileRefusedException(
          "The gateway has not yet said which folder this chat works in.");
    }
    return folder.replaceFirst("/$", "") + "/" + path.replaceFirst("^\\./", "");
  }
}
