package wakeline.watchdog.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.io.UserFacingException;

/**
 * A UTF-8 file whose text keeps its exact bytes, including any byte-order mark. An empty {@code
 * Optional} means that there is no file.
 */
public abstract sealed class TextFile permits LocalFile, ShellFile {
  static final int MAX_BYTES = 4 << 20;

  static final String BACKUP_PREFIX = "wakeline-backup-";

  private final String path;

  TextFile(String path) {
    this.path = path;
  }

  public static TextFile on(Host host, String path) {
    return host instanceof LocalHost ? new LocalFile(path) : new ShellFile(host, path);
  }

  final String path() {
    return path;
  }

  /** Fails if the file's folder is missing, since then this is the wrong place to create it. */
  public abstract Optional<String> read() throws IOException;

  /**
   * Writes into the file itself and never renames another over it. A container that mounts just
   * this file would keep the old one, and nothing on the host shows that there is such a mount.
   *
   * <p>A backup is on disk before the first byte changes, and stays if the write is cut off. The
   * file is first padded with line breaks to its new size, so a full disk is met while its text is
   * still whole. A shorter text is padded likewise, so no old tail ever follows it.
   */
  public abstract void compareAndWrite(Optional<String> expected, Optional<String> next)
      throws IOException;

  final String decode(byte[] bytes) throws IOException {
    if (bytes.length > MAX_BYTES) {
      throw failure(Failure.TOO_LARGE);
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw failure(Failure.NOT_UTF_8);
    }
  }

  final IOException failure(Failure failure) {
    return new UserFacingException(failure.message.formatted(path));
  }

  final IOException cutOff(String backup) {
    return new PartialWriteException(
        "The write to %s failed halfway. Copy its earlier text back from %s."
            .formatted(path, backup));
  }

  enum Failure {
    NO_FOLDER("The folder of %s does not exist."),
    NOT_A_FILE("%s is not a file."),
    UNREADABLE("You have no permission to read %s."),
    TOO_LARGE("%s is larger than the 4 MiB limit."),
    NOT_UTF_8("%s is not UTF-8 text. Save it as UTF-8 first."),
    READ_ONLY("%s is read-only, or you have no permission to change it."),
    NO_ROOM("%s was left as it was, because its disk is full or cannot be written."),
    CHANGED("%s was changed at that very moment. Save again.");

    private final String message;

    Failure(String message) {
      this.message = message;
    }
  }
}
