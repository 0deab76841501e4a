package wakeline.ui.chat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javafx.beans.value.ObservableValue;
import wakeline.chat.ChatActions;
import wakeline.chat.model.Attachment;
import wakeline.chat.view.ComposerState;
import wakeline.io.UserFacingException;
import wakeline.store.StoreResult;
import wakeline.ui.kit.Notice;

/** The open chat's attachments. Files are read at once, so a later change to one is not sent. */
final class AttachmentsViewModel {
  /** Something to attach, whose bytes are fetched off the FX thread. */
  record Source(String name, ContentReader content) {}

  /** Its exception's message is a sentence for the user. */
  @FunctionalInterface
  interface ContentReader {
    byte[] read() throws IOException;
  }

  private final ChatActions actions;
  private final ObservableValue<ComposerState> composerState;
  private final Executor fxThread;
  private final ComposerViewModel composer;
  private final ObservableValue<List<Attachment>> files;
  private int pendingReads;

  AttachmentsViewModel(
      ChatActions actions,
      ObservableValue<ComposerState> composerState,
      Executor fxThread,
      ComposerViewModel composer) {
    this.actions = actions;
    this.composerState = composerState;
    this.fxThread = fxThread;
    this.composer = composer;
    files = composerState.map(ComposerState::attachments);
  }

  ObservableValue<List<Attachment>> files() {
    return files;
  }

  /** While true, a message would leave without a file that the user has given it. */
  boolean isReading() {
    return pendingReads > 0;
  }

  void addFiles(List<Path> paths) {
    add(paths.stream().map(AttachmentsViewModel::source).toList());
  }

  void add(List<Source> sources) {
    pendingReads++;
    composer.whenChatOpen(chatId -> storeAll(chatId, sources));
  }

  private void storeAll(String chatId, List<Source> sources) {
    Thread.ofVirtual()
        .start(
            () -> {
              List<String> problems = new ArrayList<>();
              try {
                sources.forEach(source -> store(chatId, source).ifPresent(problems::add));
              } finally {
                fxThread.execute(() -> onStored(problems));
              }
            });
  }

  void remove(Attachment file) {
    actions.detach(
        composerState.getValue().chatId(),
        file,
        commit -> problemIn(commit).ifPresent(it -> fxThread.execute(() -> warn(it))));
  }

  private void onStored(List<String> problems) {
    pendingReads--;
    if (!problems.isEmpty()) {
      int others = problems.size() - 1;
      warn(
          problems.getFirst()
              + (others == 0 ? "" : " %d more could not be attached.".formatted(others)));
    }
  }

  /** Waits for the disk, so that many files keep their order and are never all in memory. */
  private Optional<String> store(String chatId, Source source) {
    try {
      var stored = new CompletableFuture<StoreResult<Attachment>>();
      actions.attach(chatId, source.name, source.content.read(), stored::complete);
      return problemIn(stored.join());
    } catch (IOException e) {
      return Optional.of(
          Objects.requireNonNullElse(e.getMessage(), "“" + source.name + "” cannot be read."));
    }
  }

  private static Optional<String> problemIn(StoreResult<Attachment> commit) {
    return commit instanceof StoreResult.Failed(String reason)
        ? Optional.of(reason)
        : Optional.empty();
  }

  private void warn(String message) {
    composer.showNotice(Notice.warn(message));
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
      String why = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
      throw new UserFacingException("“%s” cannot be read: %s.".formatted(name, why), e);
    }
  }
}
