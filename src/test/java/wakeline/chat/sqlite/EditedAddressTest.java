package wakeline.chat.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.chat.Enclosure;
import wakeline.chat.Mark;
import wakeline.chat.Outgoing;
import wakeline.store.Database;

class EditedAddressTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(FrontEnd.class)
  void messagesWaitForTheUsersWordOnceTheAddressIsEdited(FrontEnd frontEnd) throws IOException {
    try (OpenStore old = OpenStore.at(folder.resolve("wakeline.db"), frontEnd)) {
      old.enqueue(OpenStore.waiting("1", "written for the old address"));
      old.enqueue(attempt("2", "would be repeated under its id"));
      assertThat(old.outbox())
          .map(Outgoing::state)
          .containsExactly(Outgoing.State.WAITING, Outgoing.State.SENDING);
    }

    try (OpenStore edited = afterTheEdit(frontEnd)) {
      edited.enqueue(OpenStore.waiting("3", "written for the new address"));

      assertThat(edited.outbox())
          .map(Outgoing::state)
          .containsExactly(Outgoing.State.HELD, Outgoing.State.HELD, Outgoing.State.WAITING);
      assertThat(edited.outbox().getFirst().reason()).contains("address has changed");
      edited.update(OpenStore.waiting("1", "written for the old address"));
    }

    try (OpenStore later = afterTheEdit(frontEnd)) {
      assertThat(later.outbox())
          .map(Outgoing::state)
          .containsExactly(Outgoing.State.WAITING, Outgoing.State.HELD, Outgoing.State.WAITING);
    }
  }

  @Test
  void aFileThatWentToTheOldAddressIsUploadedAgain() throws IOException {
    var file = new Enclosure("a", "a.txt", "text/plain", 3, "");
    try (OpenStore old = OpenStore.at(folder.resolve("wakeline.db"), FrontEnd.WINDOW)) {
      Outgoing message = OpenStore.waiting("1", "see this");
      old.enqueue(OpenStore.waiting("0", "creates the chat"));
      OpenStore.<Enclosure>committed(
          done -> old.store().desk().add(OpenStore.CHAT.id(), file, new byte[3], done));
      old.enqueue(message.with(List.of(new Enclosure("a", "a.txt", "text/plain", 3, "/old/a"))));
      assertThat(old.outbox().getLast().enclosures()).map(Enclosure::handle).containsOnly("/old/a");
    }

    try (OpenStore edited = afterTheEdit(FrontEnd.WINDOW)) {
      assertThat(edited.outbox().getLast().enclosures()).containsExactly(file);
    }
  }

  private OpenStore afterTheEdit(FrontEnd frontEnd) throws IOException {
    Database database = Database.open(folder.resolve("wakeline.db"));
    return new OpenStore(
        database, new SqliteChatStore(database, Runnable::run, "home", 1, frontEnd));
  }

  private static Outgoing attempt(String id, String text) {
    return new Outgoing(
        id, text, Outgoing.State.SENDING, "", OpenStore.NOON, Mark.START, "live-1", "attempt-1");
  }
}
