package wakeline.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The stored chats, one JSON file each. A file that cannot be read is skipped and left alone. */
final class ChatStore {
  private static final Logger LOG = LoggerFactory.getLogger(ChatStore.class);

  private final Path folder;
  private final Map<String, Chat> chats = new HashMap<>();
  private long lastRowId;

  private ChatStore(Path folder) {
    this.folder = folder;
  }

  static ChatStore open(Path home) throws IOException {
    var store = new ChatStore(Files.createDirectories(home.resolve("chats")));
    try (DirectoryStream<Path> files = Files.newDirectoryStream(store.folder, "*.json")) {
      files.forEach(store::load);
    }
    return store;
  }

  Optional<Chat> byId(String id) {
    return Optional.ofNullable(chats.get(id));
  }

  Optional<Chat> byTitle(String title) {
    return chats.values().stream().filter(chat -> chat.title.equals(title)).findAny();
  }

  Stream<Chat> newestFirst() {
    return chats.values().stream().sorted(Comparator.comparingDouble(Chat::lastActive).reversed());
  }

  /** Row ids rise across all chats, as they do in Hermes's one table. */
  long nextRowId() {
    return ++lastRowId;
  }

  void save(Chat chat) {
    AtomicFile.write(fileOf(chat), Frames.MAPPER.valueToTree(chat).toString());
    chats.put(chat.id, chat);
  }

  /** For a turn under way, which must still reach its end. The next save catches up. */
  void saveIfPossible(Chat chat) {
    try {
      save(chat);
    } catch (UncheckedIOException e) {
      LOG.warn("The demo gateway could not save a chat", e);
    }
  }

  void delete(Chat chat) {
    try {
      Files.deleteIfExists(fileOf(chat));
      chats.remove(chat.id);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path fileOf(Chat chat) {
    return folder.resolve(chat.id + ".json");
  }

  private void load(Path file) {
    try {
      Chat chat = Frames.MAPPER.readValue(file.toFile(), Chat.class);
      if (chat.version == Chat.FORMAT && fileOf(chat).equals(file)) {
        chat.rows.forEach(row -> lastRowId = Math.max(lastRowId, row.id()));
        chats.put(chat.id, chat);
      } else {
        LOG.warn("Skipping {}: it has been renamed, or is not in format {}", file, Chat.FORMAT);
      }
    } catch (IOException | RuntimeException e) {
      // The exception's message may quote the chat.
      LOG.warn("Skipping {}: it cannot be read ({})", file, e.getClass().getSimpleName());
    }
  }
}
