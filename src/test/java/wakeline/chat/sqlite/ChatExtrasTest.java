package wakeline.chat.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static wakeline.chat.sqlite.OpenStore.CHAT;
import static wakeline.chat.sqlite.OpenStore.waiting;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TestHistories;
import wakeline.chat.port.ChatStore.ChatExtras;

class ChatExtrasTest {
  private static final byte[] BYTES = {0, -1, 13, 10};
  private static final Attachment SENT = new Attachment("1", "ü 1.png", "image/png", 4, "");
  private static final Attachment KEPT = new Attachment("2", "b.bin", "x/y", 4, "");

  private Path file;
  private OpenStore open;

  @BeforeEach
  void sendOneOfTwoFiles(@TempDir Path folder) throws IOException {
    file = folder.resolve("wakeline.db");
    open = OpenStore.at(file, ProcessKind.WINDOW);
    open.store().saveChat(CHAT);
    for (Attachment each : List.of(SENT, KEPT)) {
      OpenStore.<Attachment>committed(done -> open.store().attach(CHAT.id(), each, BYTES, done));
    }
    open.enqueue(waiting("m", "look").withAttachments(List.of(SENT)));
  }

  @AfterEach
  void close() {
    open.close();
  }

  @Test
  void filesHandlesAndMarksSurviveARestart() throws IOException {
    OutboxMessage uploaded =
        waiting("m", "look")
            .withAttachments(List.of(new Attachment("1", "ü 1.png", "image/png", 4, "/x/1")));
    open.update(uploaded);
    open.store().saveUnread(CHAT.id(), true);
    open.store().saveStaged(CHAT.id(), List.of("/x/1", "/x y/2"), _ -> {});

    open.close();
    open = OpenStore.at(file, ProcessKind.WINDOW);

    assertThat(open.outbox()).containsExactly(uploaded);
    assertThat(content(SENT)).isEqualTo(BYTES);
    assertThat(open.extras())
        .isEqualTo(
            Map.of(
                CHAT.id(),
                new ChatExtras(List.of(KEPT), List.of("/x/1", "/x y/2"), true, Optional.empty())));
  }

  @Test
  void aLostCallSurvivesARestartUntilItIsCleared() throws IOException {
    for (Optional<LostCall> call :
        List.of(
            Optional.of(LostCall.allow("live", "call_1")),
            Optional.of(LostCall.allow("live", "")),
            Optional.of(LostCall.prompt("live")),
            Optional.<LostCall>empty())) {
      open.store().saveLostCall(CHAT.id(), call);

      open.close();
      open = OpenStore.at(file, ProcessKind.WINDOW);

      Map<String, ChatExtras> extrasByChat = open.extras();
      assertThat(extrasByChat.get(CHAT.id()).lostCall()).isEqualTo(call);
    }
  }

  @Test
  void aFileBelongsToOneMessageAndEndsWithIt() throws IOException {
    assertThatIOException()
        .isThrownBy(
            () -> open.enqueue(waiting("again", "look").withAttachments(List.of(KEPT, SENT))));
    assertThat(open.outbox()).map(OutboxMessage::id).containsExactly("m");

    open.remove(waiting("m", "look"));

    assertThatIOException().isThrownBy(() -> content(SENT)).withMessageContaining("no longer");
    assertThat(content(KEPT)).isEqualTo(BYTES);
  }

  @Test
  void aDeletedChatLeavesNothing() throws IOException {
    open.store()
        .saveHistory(
            CHAT, History.EMPTY, TestHistories.history(List.of(new Entry.Prompt("Hello"))));

    OpenStore.<String>committed(done -> open.store().deleteChat(CHAT.id(), done));

    assertThat(open.load().chats()).isEmpty();
    assertThat(open.history()).isEmpty();
    assertThatIOException().isThrownBy(() -> content(KEPT));
  }

  private byte[] content(Attachment wanted) throws IOException {
    return OpenStore.committed(done -> open.store().loadContent(wanted, done));
  }
}
