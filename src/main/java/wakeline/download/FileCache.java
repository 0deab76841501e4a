package wakeline.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.io.AtomicFiles;
import wakeline.io.Errors;
import wakeline.io.FileRetry;

/**
 * One connection's fetched files on disk. All connections share one limit, past which the files
 * that were used longest ago go. A name on disk is a hash, so no text of a gateway's becomes a
 * path. Every method blocks.
 */
public final class FileCache {
  private static final Logger LOG = LoggerFactory.getLogger(FileCache.class);
  private static final long MAX_BYTES = 500L << 20;

  private record Stored(Path path, long size, FileTime usedAt) {}

  private final Path root;
  private final Path folder;
  private final long maxBytes;

  public FileCache(Path root, String connectionId) {
    this(root, connectionId, MAX_BYTES);
  }

  FileCache(Path root, String connectionId, long maxBytes) {
    this.root = root;
    this.folder = root.resolve(hash(connectionId));
    this.maxBytes = maxBytes;
  }

  /** Returns where the file is once it has been fetched. This does not block. */
  Path pathOf(RemoteFile file) {
    return folder.resolve(hash(file.chatId())).resolve(hash(file.version() + " " + file.path()));
  }

  /** Returns the size of the file if it is here, and counts that as a use. */
  OptionalLong use(RemoteFile file) {
    try {
      return OptionalLong.of(
          Files.size(Files.setLastModifiedTime(pathOf(file), FileTime.from(Instant.now()))));
    } catch (IOException notHere) {
      return OptionalLong.empty();
    }
  }

  /** Adds a chunk to the partial file, and returns false if the bytes before it are gone. */
  boolean append(RemoteFile file, FileSource.Chunk chunk) throws IOException {
    Files.createDirectories(folder.resolve(hash(file.chatId())));
    long end = chunk.offset() + chunk.bytes().remaining();
    try (var out =
        FileChannel.open(partOf(file), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (out.size() < chunk.offset()) {
        return false;
      }
      out.truncate(chunk.offset()).position(chunk.offset());
      for (ByteBuffer bytes = chunk.bytes().duplicate(); bytes.hasRemaining(); ) {
        out.write(bytes);
      }
      if (end == chunk.total()) {
        out.force(false);
      }
    }
    if (end == chunk.total()) {
      FileRetry.replace(partOf(file), pathOf(file));
      trim();
    }
    return true;
  }

  void put(RemoteFile file, byte[] content) {
    try {
      AtomicFiles.replace(pathOf(file), content);
      trim();
    } catch (IOException e) {
      LOG.warn("An uploaded picture was not kept, and will be fetched: {}", Errors.reason(e));
    }
  }

  void deleteChat(String chatId) {
    delete(folder.resolve(hash(chatId)));
  }

  public void deleteAll() {
    delete(folder);
  }

  private Path partOf(RemoteFile file) {
    return Path.of(pathOf(file) + ".part");
  }

  private void trim() {
    List<Stored> files = filesIn(root);
    long total = files.stream().mapToLong(Stored::size).sum();
    files.sort(Comparator.comparing(Stored::usedAt));
    for (int index = 0; total > maxBytes; index++) {
      total -= files.get(index).size();
      deleteFile(files.get(index).path());
    }
  }

  private static void delete(Path directory) {
    filesIn(directory).forEach(file -> deleteFile(file.path()));
  }

  private static void deleteFile(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      LOG.warn("A fetched file could not be deleted: {}", Errors.message(e));
    }
  }

  /** Another connection may delete a file during the walk. */
  private static List<Stored> filesIn(Path directory) {
    List<Stored> files = new ArrayList<>();
    try {
      Files.walkFileTree(
          directory,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              files.add(new Stored(file, attributes.size(), attributes.lastModifiedTime()));
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException gone) {
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      LOG.warn("The fetched files could not be listed: {}", Errors.message(e));
    }
    return files;
  }

  private static String hash(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }
}
