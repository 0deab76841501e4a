package wakeline.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.port.ChatStore;
import wakeline.store.StoreResult;

/** The files attached to one chat's draft. Each is saved before it is shown. */
final class DraftAttachments {
  private static final int MAX_FILES = 10;

  private final ChatStore store;
  private final Supplier<ChatRecord> chat;

  private final List<Attachment> files;
  private int committing;

  DraftAttachments(ChatStore store, Supplier<ChatRecord> chat, List<Attachment> saved) {
    this.store = store;
    this.chat = chat;
    this.files = new ArrayList<>(saved);
  }

  List<Attachment> files() {
    return List.copyOf(files);
  }

  boolean isEmpty() {
    return files.isEmpty() && committing == 0;
  }

  void add(String name, byte[] content, Consumer<StoreResult<Attachment>> done) {
    if (validate(name, content.length) instanceof StoreResult.Failed(String reason)) {
      done.accept(new StoreResult.Failed<>(reason));
      return;
    }
    var file =
        new Attachment(
            UUID.randomUUID().toString(), name, MediaTypes.of(content), content.length, "");
    committing++;
    store.saveChat(chat.get());
    store.attach(
        chat.get().id(),
        file,
        content,
        result -> {
          committing--;
          if (result instanceof StoreResult.Ok) {
            files.add(file);
          }
          done.accept(result);
        });
  }

  private StoreResult<String> validate(String name, int size) {
    String quoted = "“" + name + "”";
    if (files.size() + committing >= MAX_FILES) {
      return new StoreResult.Failed<>(
          "A message takes at most 10 attachments, so " + quoted + " was left out.");
    }
    if (size == 0) {
      return new StoreResult.Failed<>(quoted + " is empty.");
    }
    return size > Attachment.MAX_BYTES
        ? new StoreResult.Failed<>(quoted + " is over the limit of 10 MiB.")
        : new StoreResult.Ok<>(name);
  }

  void remove(Attachment file, Consumer<StoreResult<Attachment>> done) {
    store.detach(
        file,
        result -> {
          if (result instanceof StoreResult.Ok) {
            files.remove(file);
          }
          done.accept(result);
        });
  }

  /** The store has moved these files from the draft to a message. */
  void removeSent(List<Attachment> sent) {
    files.removeAll(sent);
  }
}
