package wakeline.ui.chat.composer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.beans.value.ObservableValue;
import wakeline.chat.model.Attachment;
import wakeline.chat.view.ComposerState;
import wakeline.io.Errors;
import wakeline.io.UserFacingException;
import wakeline.loop.BlockingExecutor;
import wakeline.store.StoreResult;
import wakeline.ui.kit.Notice;

/**
 * Holds the open chat's attachments. A file is read at once, so a later change to it is not sent.
 */
final class AttachmentsViewModel {
  /** Something to attach, whose bytes are fetched off the FX thread. */
  record Source(String name, ContentReader content) {}

  /** The message of its exception is shown to the user. */
  @FunctionalInterface
  interface ContentReader {
    byte[] read() throws IOException;
  }

  private static final Notice EDITING =
      Notice.warn(
          "An edit cannot add a file. Cancel it, undo or discard the message, and send it again with the file.");

  private final ObservedChat chat;
  private final ComposerViewModel composer;

  private final ObservableValue<List<Attachment>> files;
  private int pendingReads;

  AttachmentsViewModel(ObservedChat chat, ComposerViewModel composer) {
    this.chat = chat;
    this.composer = composer;
    files = chat.composerState().map(ComposerState::attachments);
  }

  ObservableValue<List<Attachment>> files() {
    return files;
  }

  /** While this is true, a message would be sent without a file that the user has attached. */
  boolean isReading() {
    return pendingReads > 0;
  }

  void addFiles(List<Path> paths) {
    add(paths.stream().map(AttachmentsViewModel::source).toList());
  }

  /**
   * Returns false during an edit, and shows why. The file would wait unseen for the next message.
   */
  boolean confirmCanAdd() {
    boolean editing = composer.editing().getValue() != null;
    if (editing) {
      composer.showNotice(EDITING);
    }
    return !editing;
  }

  void add(List<Source> sources) {
    if (!confirmCanAdd()) {
      return;
    }
    pendingReads++;
    composer.whenChatOpen(
        chatId -> BlockingExecutor.start("attachments", () -> storeAll(chatId, sources)));
  }

  private void storeAll(String chatId, List<Source> sources) {
    List<String> errors = new ArrayList<>();
    try {
      for (Source source : sources) {
        if (store(chatId, source) instanceof StoreResult.Failed(String reason)) {
          errors.add(reason);
        }
      }
    } finally {
      chat.bridge().execute(() -> onStored(errors));
    }
  }

  void remove(Attachment file) {
    chat.actions()
        .detach(
            chat.composerState().getValue().chatId(),
            file,
            chat.bridge().onFxThread(this::onRemoved));
  }

  private void onRemoved(StoreResult<Attachment> result) {
    if (result instanceof StoreResult.Failed(String reason)) {
      composer.showNotice(Notice.warn(reason));
    }
  }

  private void onStored(List<String> errors) {
    pendingReads--;
    if (!errors.isEmpty()) {
      int others = errors.size() - 1;
      String more = others == 0 ? "" : " %d more could not be attached.".formatted(others);
      composer.showNotice(Notice.warn(errors.getFirst() + more));
    }
  }

  /** Waits for the disk, so that many files keep their order and are never all in memory. */
  private StoreResult<Attachment> store(String chatId, Source source) {
    try {
      var stored = new CompletableFuture<StoreResult<Attachment>>();
      chat.actions().attach(chatId, source.name, source.content.read(), stored::complete);
      return stored.join();
    } catch (IOException e) {
      return new StoreResult.Failed<>(Errors.message(e));
    }
  }

  private static Source source(Path file) {
    String name = String.valueOf(file.getFileName() == null ? file : file.getFileName());
    return new Source(name, () -> read(file, name));
  }

  /** One byte past the limit is enough to have the file refused, however large it is. */
  private static byte[] read(Path file, String name) throws IOException {
    if (!Files.isRegularFile(file)) {
      String what =
          Files.isDirectory(file)
              ? "is a folder, and only files can be attached"
              : Files.exists(file) ? "is not an ordinary file" : "does not exist";
      throw new UserFacingException("“%s” %s.".formatted(name, what));
    }
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(Attachment.MAX_BYTES + 1);
    } catch (IOException e) {
      throw new UserFacingException(
          "“%s” cannot be read: %s.".formatted(name, Errors.reason(e)), e);
    }
  }
}
