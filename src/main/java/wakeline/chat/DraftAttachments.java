package wakeline.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.port.ChatStore;
import wakeline.store.StoreResult;

/** The attachments beside one chat's draft. Each is on disk before it shows here. */
final class DraftAttachments {
  private final ChatStore store;
  private final Supplier<ChatRecord> chat;
  private final Runnable onChanged;
  private final List<Attachment> files;
  private int committing;

  DraftAttachments(
      ChatStore store, Supplier<ChatRecord> chat, List<Attachment> saved, Runnable onChanged) {
    this.store = store;
    this.chat = chat;
    this.files = new ArrayList<>(saved);
    this.onChanged = onChanged;
  }

  List<Attachment> files() {
    return List.copyOf(files);
  }

  boolean isEmpty() {
    return files.isEmpty() && committing == 0;
  }

  void add(String name, byte[] content, Consumer<StoreResult<Attachment>> done) {
    Optional<String> error =
        files.size() + committing >= Attachment.MAX_PER_MESSAGE
            ? Optional.of("A message takes at most 10 attachments, so “" + name + "” was left out.")
            : Attachment.validate(name, content.length);
    if (error.isPresent()) {
      done.accept(new StoreResult.Failed<>(error.get()));
      return;
    }
    var file =
        new Attachment(
            UUID.randomUUID().toString(), name, MediaTypes.of(content), content.length, "");
    committing++;
    store.saveChat(chat.get());
    store
        .extras()
        .add(
            chat.get().id(),
            file,
            content,
            result -> {
              committing--;
              if (result instanceof StoreResult.Done) {
                files.add(file);
              }
              onChanged.run();
              done.accept(result);
            });
  }

  void remove(Attachment file, Consumer<StoreResult<Attachment>> done) {
    store
        .extras()
        .remove(
            file,
            result -> {
              if (result instanceof StoreResult.Done) {
                files.remove(file);
              }
              onChanged.run();
              done.accept(result);
            });
  }

  /** A message's commit has made them its own. */
  void removeSent(List<Attachment> sent) {
    files.removeAll(sent);
  }
}
