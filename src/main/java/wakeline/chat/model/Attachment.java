package wakeline.chat.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.UUID;

/**
 * An image or a file that goes with a message. Its bytes stay on disk until they are uploaded.
 *
 * @param type a media type; an image's only if the bytes are of a kind that models take
 * @param handle the gateway's name for its copy, or empty before the upload
 */
public record Attachment(String id, String name, String type, int size, String handle) {
  /** Hermes closes a socket on a frame of 17 MiB, and base64 adds a third. */
  public static final int MAX_BYTES = 10 << 20;

  static final String UNREAD = "Hermes could not read ";

  /** Returns the paragraph that stands for an attachment in a prompt of the history. */
  public static String label(String fileName) {
    return "Attached: " + fileName;
  }

  /** Returns the paragraph that follows the labels if the model did not get a file. */
  public static String unread(String fileName, String reason) {
    return UNREAD + fileName + ": " + reason;
  }

  /** Returns an attachment of a stored prompt. Its bytes are on the gateway alone. */
  static Attachment onGateway(String handle) {
    String name = fileNameIn(handle);
    String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    String type =
        handle.startsWith("@")
            ? "application/octet-stream"
            : "image/" + extension.replace("jpg", "jpeg");
    return new Attachment(
        UUID.nameUUIDFromBytes(handle.getBytes(UTF_8)).toString(), name, type, 0, handle);
  }

  /** Returns this attachment for another message to take. */
  public Attachment withNewId() {
    return new Attachment(UUID.randomUUID().toString(), name, type, size, handle);
  }

  /** Returns whether this computer has the bytes. An empty file cannot be attached. */
  public boolean hasContent() {
    return size > 0;
  }

  /** Returns the text of a message for which the user typed none. */
  public static String caption(List<Attachment> all) {
    return all.size() == 1 ? "See the attachment." : "See the attachments.";
  }

  public boolean isImage() {
    return type.startsWith("image/");
  }

  /** Returns the name of the gateway's copy. The gateway gives no two copies the same name. */
  String remoteName() {
    return fileNameIn(handle);
  }

  /** Returns the last part of a path on the gateway's machine, which may be quoted. */
  public static String fileNameIn(String path) {
    return path.replaceAll("^@\\w+:|[`\"']$", "").replaceAll("^.*[/\\\\]|^[`\"']", "");
  }

  public Attachment withHandle(String next) {
    return new Attachment(id, name, type, size, next);
  }
}
