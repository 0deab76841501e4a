package wakeline.watchdog.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.Objects;
import java.util.Optional;

/** A file on this computer. */
final class LocalFile extends TextFile {
  private static final int MOST_LINKS = 40;
  private static final int WRITE_BITS = 0b010_010_010;

  LocalFile(String path) {
    super(path);
  }

  @Override
  public Optional<String> read() throws IOException {
    Path file = target();
    if (!Files.isRegularFile(file)) {
      if (!Files.notExists(file)) {
        throw failure(Files.exists(file) ? Obstacle.NOT_A_FILE : Obstacle.UNREADABLE);
      }
      if (!Files.isDirectory(folderOf(file))) {
        throw failure(Obstacle.NO_FOLDER);
      }
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Optional.of(decode(in.readNBytes(MOST_BYTES + 1)));
    } catch (AccessDeniedException e) {
      throw failure(Obstacle.UNREADABLE);
    }
  }

  @Override
  public void swap(Optional<String> expected, Optional<String> next) throws IOException {
    Path file = target();
    // A rename would get past a file's own protection.
    if (!Files.isWritable(folderOf(file)) || (Files.exists(file) && isReadOnly(file))) {
      throw failure(Obstacle.READ_ONLY);
    }
    if (next.isEmpty()) {
      require(expected);
      Files.deleteIfExists(file);
      return;
    }
    try {
      replace(file, expected, next.get());
    } catch (FileSystemException e) {
      throw new IOException("%s could not be replaced: %s.".formatted(path(), reason(e)), e);
    }
  }

  /** Root may write any file, but one with no write bit at all is meant to stay as it is. */
  private static boolean isReadOnly(Path file) throws IOException {
    return !Files.isWritable(file)
        || (isUnix(file) && ((int) Files.getAttribute(file, "unix:mode") & WRITE_BITS) == 0);
  }

  private static boolean isUnix(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private void replace(Path file, Optional<String> expected, String next) throws IOException {
    Path draft = Files.createTempFile(folderOf(file), ".wakeline-", ".tmp");
    try {
      if (Files.exists(file)) {
        imitate(file, draft);
      } else if (isUnix(draft) && Files.getAttribute(draft, "unix:uid").equals(0)) {
        // A private file of root's would lock the home's own user out.
        Files.setOwner(draft, Files.getOwner(folderOf(file)));
      }
      try (FileChannel channel = FileChannel.open(draft, WRITE, TRUNCATE_EXISTING)) {
        ByteBuffer bytes = UTF_8.encode(next);
        while (bytes.hasRemaining()) {
          channel.write(bytes);
        }
        channel.force(true);
      }
      require(expected);
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** A copy brings along extended attributes and POSIX access lists, but gives up silently. */
  private void imitate(Path file, Path draft) throws IOException {
    Files.copy(file, draft, REPLACE_EXISTING, COPY_ATTRIBUTES);
    var access = Files.getFileAttributeView(file, AclFileAttributeView.class);
    if (access != null) {
      Files.setAttribute(draft, "acl:acl", access.getAcl());
    }
    if (isUnix(file)) {
      String kept = "unix:uid,gid,mode";
      if (!Files.readAttributes(file, kept).equals(Files.readAttributes(draft, kept))) {
        throw failure(Obstacle.OWNER);
      }
    }
  }

  private void require(Optional<String> expected) throws IOException {
    if (!read().equals(expected)) {
      throw failure(Obstacle.CHANGED);
    }
  }

  /** The end of any chain of links, which need not exist yet. */
  private Path target() throws IOException {
    try {
      Path file = Path.of(path()).toAbsolutePath();
      for (int i = 0; i < MOST_LINKS; i++) {
        if (!Files.isSymbolicLink(file)) {
          return file;
        }
        file = file.resolveSibling(Files.readSymbolicLink(file));
      }
    } catch (InvalidPathException e) {
      throw failure(Obstacle.NO_FOLDER);
    }
    throw failure(Obstacle.NOT_A_FILE);
  }

  private static Path folderOf(Path file) {
    return Objects.requireNonNullElse(file.getParent(), file);
  }

  private static String reason(FileSystemException e) {
    return Objects.requireNonNullElse(e.getReason(), "permission was denied");
  }
}
