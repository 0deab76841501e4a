package wakeline.watchdog.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import wakeline.io.FileRetry;

/** A file on this computer. */
final class LocalFile extends TextFile {
  private static final int MAX_LINKS = 40;
  private static final int WRITE_BITS = 0b010_010_010;

  LocalFile(String path) {
    super(path);
  }

  @Override
  public Optional<String> read() throws IOException {
    Path file = target();
    if (!Files.isRegularFile(file)) {
      if (!Files.notExists(file)) {
        throw failure(Files.exists(file) ? Failure.NOT_A_FILE : Failure.UNREADABLE);
      }
      if (!Files.isDirectory(folderOf(file))) {
        throw failure(Failure.NO_FOLDER);
      }
      return Optional.empty();
    }
    try (InputStream in = FileRetry.run(() -> Files.newInputStream(file))) {
      return Optional.of(decode(in.readNBytes(MAX_BYTES + 1)));
    } catch (AccessDeniedException e) {
      throw failure(Failure.UNREADABLE);
    }
  }

  @Override
  public void compareAndWrite(Optional<String> expected, Optional<String> next) throws IOException {
    Path file = target();
    if (Files.exists(file) ? isReadOnly(file) : !Files.isWritable(folderOf(file))) {
      throw failure(Failure.READ_ONLY);
    }
    require(expected);
    if (next.isEmpty()) {
      FileRetry.run(() -> Files.deleteIfExists(file));
    } else if (expected.isEmpty()) {
      create(file, next.get());
    } else {
      overwrite(file, expected.get(), next.get());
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

  private void create(Path file, String text) throws IOException {
    Path draft = privateCopy(file, text);
    try {
      if (isUnix(draft) && Files.getAttribute(draft, "unix:uid").equals(0)) {
        // A private file that root owns would lock the home's own user out.
        Files.setOwner(draft, Files.getOwner(folderOf(file)));
      }
      require(Optional.empty());
      FileRetry.replace(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void overwrite(Path file, String current, String next) throws IOException {
    byte[] before = current.getBytes(UTF_8);
    byte[] after = next.getBytes(UTF_8);
    int size = Math.max(before.length, after.length);
    Path backup = privateCopy(file, current);
    boolean whole = true;
    try (FileChannel channel = FileRetry.run(() -> FileChannel.open(file, WRITE))) {
      require(Optional.of(current));
      try {
        write(channel, padded(new byte[0], size - before.length), before.length);
      } catch (IOException full) {
        channel.truncate(before.length);
        throw failure(Failure.NO_ROOM);
      }
      whole = false;
      write(channel, padded(after, size), 0);
      channel.truncate(after.length).force(true);
      whole = true;
    } catch (IOException e) {
      throw whole ? e : cutOff(backup.toString());
    } finally {
      if (whole) {
        FileRetry.run(() -> Files.deleteIfExists(backup));
      }
    }
  }

  /** The copy goes beside the file, or into the temporary folder if the file's own is read-only. */
  private Path privateCopy(Path file, String text) throws IOException {
    Path folder = folderOf(file);
    Path copy;
    try {
      copy =
          Files.isWritable(folder)
              ? Files.createTempFile(folder, BACKUP_PREFIX, "")
              : Files.createTempFile(BACKUP_PREFIX, "");
    } catch (IOException e) {
      throw failure(Failure.NO_ROOM);
    }
    try (FileChannel channel = FileChannel.open(copy, WRITE)) {
      write(channel, text.getBytes(UTF_8), 0);
      return copy;
    } catch (IOException e) {
      Files.deleteIfExists(copy);
      throw failure(Failure.NO_ROOM);
    }
  }

  private static void write(FileChannel channel, byte[] bytes, long position) throws IOException {
    ByteBuffer rest = ByteBuffer.wrap(bytes);
    while (rest.hasRemaining()) {
      channel.write(rest, position + rest.position());
    }
    channel.force(true);
  }

  private static byte[] padded(byte[] bytes, int size) {
    byte[] padded = Arrays.copyOf(bytes, size);
    Arrays.fill(padded, bytes.length, size, (byte) '\n');
    return padded;
  }

  private void require(Optional<String> expected) throws IOException {
    if (!read().equals(expected)) {
      throw failure(Failure.CHANGED);
    }
  }

  /** Returns the end of any chain of links, which need not exist yet. */
  private Path target() throws IOException {
    try {
      Path file = Path.of(path()).toAbsolutePath();
      for (int i = 0; i < MAX_LINKS; i++) {
        if (!Files.isSymbolicLink(file)) {
          return file;
        }
        file = file.resolveSibling(Files.readSymbolicLink(file));
      }
    } catch (InvalidPathException e) {
      throw failure(Failure.NO_FOLDER);
    }
    throw failure(Failure.NOT_A_FILE);
  }

  private static Path folderOf(Path file) {
    return Objects.requireNonNullElse(file.getParent(), file);
  }
}
