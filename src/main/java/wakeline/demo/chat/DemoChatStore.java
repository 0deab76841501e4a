package wakeline.demo.chat;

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
import wakeline.demo.ops.HomeFiles;
import wakeline.demo.wire.DemoJson;

/** Stores each chat in a JSON file. A file that cannot be read is skipped and left alone. */
public final class DemoChatStore {
  private static final Logger LOG = LoggerFactory.getLogger(DemoChatStore.class);

  private final Path folder;
  private final Map<String, DemoChat> chats = new HashMap<>();
  private long lastRowId;

  private DemoChatStore(Path folder) {
    this.folder = folder;
  }

  public static DemoChatStore open(Path home) throws IOException {
    var store = new DemoChatStore(Files.createDirectories(home.resolve("chats")));
    try (DirectoryStream<Path> files = Files.newDirectoryStream(store.folder, "*.json")) {
      files.forEach(store::load);
    }
    return store;
  }

  Optional<DemoChat> byId(String id) {
    return Optional.ofNullable(chats.get(id));
  }

  Optional<DemoChat> byTitle(String title) {
    return chats.values().stream().filter(chat -> chat.title.equals(title)).findAny();
  }

  Stream<DemoChat> newestFirst() {
    return chats.values().stream()
        .sorted(Comparator.comparingDouble(DemoChat::lastActive).reversed());
  }

  /** Row ids rise across all chats, as they do in Hermes's one table. */
  long nextRowId() {
    return ++lastRowId;
  }

  void save(DemoChat chat) {
    HomeFiles.write(fileOf(chat), DemoJson.MAPPER.valueToTree(chat).toString());
    chats.put(chat.id, chat);
  }

  /** Logs a failure, because a running turn must still reach its end. The next save catches up. */
  void saveIfPossible(DemoChat chat) {
    try {
      save(chat);
    } catch (UncheckedIOException e) {
      LOG.warn("The demo gateway could not save a chat", e);
    }
  }

  void delete(DemoChat chat) {
    try {
      Files.deleteIfExists(fileOf(chat));
      chats.remove(chat.id);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path fileOf(DemoChat chat) {
    return folder.resolve(chat.id + ".json");
  }

  private void load(Path file) {
    try {
      DemoChat chat = DemoJson.MAPPER.readValue(file.toFile(), DemoChat.class);
      if (chat.version == DemoChat.FORMAT && fileOf(chat).equals(file)) {
        chat.rows.forEach(row -> lastRowId = Math.max(lastRowId, row.id()));
        chats.put(chat.id, chat);
      } else {
        LOG.warn("Skipping {}: it has been renamed, or is not in format {}", file, DemoChat.FORMAT);
      }
    } catch (IOException | RuntimeException e) {
      // The exception's message may quote the chat.
      LOG.warn("Skipping {}: it cannot be read ({})", file, e.getClass().getSimpleName());
    }
  }
}
