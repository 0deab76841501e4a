package wakeline.chat.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import wakeline.chat.model.Entry;
import wakeline.chat.port.ChatStore;
import wakeline.io.AtomicFiles;
import wakeline.io.Errors;
import wakeline.loop.BlockingExecutor;
import wakeline.store.StoreResult;

/**
 * Exports the histories that this computer keeps, with or without a link. Any thread may call; the
 * callbacks are on the loop.
 */
public final class ChatArchive {

  private final Executor loop;
  private final ChatStore store;

  public ChatArchive(Executor loop, ChatStore store) {
    this.loop = loop;
    this.store = store;
  }

  /** Writes a chat's finished turns as Markdown. The file is replaced atomically. */
  public void export(String chatId, String title, Path file, Consumer<StoreResult<Path>> done) {
    loop.execute(() -> store.loadHistory(chatId, history -> export(history, title, file, done)));
  }

  private void export(
      StoreResult<List<Entry>> history, String title, Path file, Consumer<StoreResult<Path>> done) {
    switch (history) {
      case StoreResult.Failed(String reason) -> done.accept(new StoreResult.Failed<>(reason));
      case StoreResult.Ok(List<Entry> entries) when entries.isEmpty() ->
          done.accept(
              new StoreResult.Failed<>(
                  "This computer has no messages of this chat to export yet."));
      case StoreResult.Ok(List<Entry> entries) ->
          BlockingExecutor.start(
              "export",
              () -> {
                StoreResult<Path> written = write(title, entries, file.toAbsolutePath());
                loop.execute(() -> done.accept(written));
              });
    }
  }

  private static StoreResult<Path> write(String title, List<Entry> entries, Path file) {
    String failure = "Cannot write " + file + ": ";
    if (!Files.isDirectory(file.resolveSibling("."))) {
      return new StoreResult.Failed<>(failure + "its folder does not exist.");
    }
    try {
      AtomicFiles.replace(file, MarkdownExporter.export(title, entries).getBytes(UTF_8));
      return new StoreResult.Ok<>(file);
    } catch (IOException e) {
      return new StoreResult.Failed<>(failure + Errors.reason(e) + ".");
    }
  }
}
