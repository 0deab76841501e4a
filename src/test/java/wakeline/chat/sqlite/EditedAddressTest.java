package wakeline.chat.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.OutboxMessage;
import wakeline.store.Database;

class EditedAddressTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(ProcessKind.class)
  void messagesWaitForTheUsersWordOnceTheAddressIsEdited(ProcessKind processKind)
      throws IOException {
    try (OpenStore old = OpenStore.at(folder.resolve("wakeline.db"), processKind)) {
      old.enqueue(OpenStore.waiting("1", "written for the old address"));
      old.enqueue(attempt("2", "would be repeated under its id"));
      assertThat(old.outbox())
          .map(OutboxMessage::state)
          .containsExactly(OutboxMessage.State.WAITING, OutboxMessage.State.SENDING);
    }

    try (OpenStore edited = afterTheEdit(processKind)) {
      edited.enqueue(OpenStore.waiting("3", "written for the new address"));

      assertThat(edited.outbox())
          .map(OutboxMessage::state)
          .containsExactly(
              OutboxMessage.State.HELD, OutboxMessage.State.HELD, OutboxMessage.State.WAITING);
      assertThat(edited.outbox().getFirst().reason()).contains("address has changed");
      edited.update(OpenStore.waiting("1", "written for the old address"));
    }

    try (OpenStore later = afterTheEdit(processKind)) {
      assertThat(later.outbox())
          .map(OutboxMessage::state)
          .containsExactly(
              OutboxMessage.State.WAITING, OutboxMessage.State.HELD, OutboxMessage.State.WAITING);
    }
  }

  @Test
  void aFileThatWentToTheOldAddressIsUploadedAgain() throws IOException {
    var file = new Attachment("a", "a.txt", "text/plain", 3, "");
    try (OpenStore old = OpenStore.at(folder.resolve("wakeline.db"), ProcessKind.WINDOW)) {
      OutboxMessage message = OpenStore.waiting("1", "see this");
      old.enqueue(OpenStore.waiting("0", "creates the chat"));
      OpenStore.<Attachment>committed(
          done -> old.store().attach(OpenStore.CHAT.id(), file, new byte[3], done));
      old.enqueue(
          message.withAttachments(
              List.of(new Attachment("a", "a.txt", "text/plain", 3, "/old/a"))));
      assertThat(old.outbox().getLast().attachments())
          .map(Attachment::handle)
          .containsOnly("/old/a");
    }

    try (OpenStore edited = afterTheEdit(ProcessKind.WINDOW)) {
      assertThat(edited.outbox().getLast().attachments()).containsExactly(file);
    }
  }

  private OpenStore afterTheEdit(ProcessKind processKind) throws IOException {
    Database database = Database.open(folder.resolve("wakeline.db"));
    return new OpenStore(
        database, new SqliteChatStore(database, Runnable::run, "home", 1, processKind));
  }

  private static OutboxMessage attempt(String id, String text) {
    return new OutboxMessage(
        id,
        text,
        OutboxMessage.State.SENDING,
        "",
        OpenStore.NOON,
        HistoryPosition.START,
        "live-1",
        "attempt-1");
  }
}
