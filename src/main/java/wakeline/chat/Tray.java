package wakeline.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.store.Commit;

/** The attachments beside one chat's draft. Each is on disk before it shows here. */
final class Tray {
  private final ChatStore store;
  private final Supplier<ChatRecord> chat;
  private final Runnable changed;
  private final List<Enclosure> files;
  private int committing;

  Tray(ChatStore store, Supplier<ChatRecord> chat, List<Enclosure> saved, Runnable changed) {
    this.store = store;
    this.chat = chat;
    this.files = new ArrayList<>(saved);
    this.changed = changed;
  }

  List<Enclosure> files() {
    return List.copyOf(files);
  }

  boolean isEmpty() {
    return files.isEmpty() && committing == 0;
  }

  void add(String name, byte[] content, Consumer<Commit<Enclosure>> done) {
    Optional<String> objection =
        files.size() + committing >= Enclosure.MOST_IN_A_MESSAGE
            ? Optional.of("A message takes at most 10 attachments, so “" + name + "” was left out.")
            : Enclosure.objection(name, content.length);
    if (objection.isPresent()) {
      done.accept(new Commit.Failed<>(objection.get()));
      return;
    }
    var file =
        new Enclosure(
            UUID.randomUUID().toString(), name, MediaTypes.of(content), content.length, "");
    committing++;
    store.saveChat(chat.get());
    store
        .desk()
        .add(
            chat.get().id(),
            file,
            content,
            commit -> {
              committing--;
              if (commit instanceof Commit.Done) {
                files.add(file);
              }
              changed.run();
              done.accept(commit);
            });
  }

  void remove(Enclosure file, Consumer<Commit<Enclosure>> done) {
    store
        .desk()
        .remove(
            file,
            commit -> {
              if (commit instanceof Commit.Done) {
                files.remove(file);
              }
              changed.run();
              done.accept(commit);
            });
  }

  /** A message's commit has made them its own. */
  void taken(List<Enclosure> some) {
    files.removeAll(some);
  }
}
