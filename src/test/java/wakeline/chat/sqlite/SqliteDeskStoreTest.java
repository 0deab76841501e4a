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
import wakeline.chat.DeskStore;
import wakeline.chat.DeskStore.Desk;
import wakeline.chat.Enclosure;
import wakeline.chat.Entry;
import wakeline.chat.LostCall;
import wakeline.chat.Outgoing;

class SqliteDeskStoreTest {
  private static final byte[] BYTES = {0, -1, 13, 10};
  private static final Enclosure SENT = new Enclosure("1", "ü 1.png", "image/png", 4, "");
  private static final Enclosure KEPT = new Enclosure("2", "b.bin", "x/y", 4, "");

  private Path file;
  private OpenStore open;

  @BeforeEach
  void sendOneOfTwoFiles(@TempDir Path folder) throws IOException {
    file = folder.resolve("wakeline.db");
    open = OpenStore.at(file, FrontEnd.WINDOW);
    open.store().saveChat(CHAT);
    for (Enclosure each : List.of(SENT, KEPT)) {
      OpenStore.<Enclosure>committed(done -> desk().add(CHAT.id(), each, BYTES, done));
    }
    open.enqueue(waiting("m", "look").with(List.of(SENT)));
  }

  @AfterEach
  void close() {
    open.close();
  }

  @Test
  void filesHandlesAndMarksSurviveARestart() throws IOException {
    Outgoing uploaded =
        waiting("m", "look").with(List.of(new Enclosure("1", "ü 1.png", "image/png", 4, "/x/1")));
    open.update(uploaded);
    desk().saveUnread(CHAT.id(), true);
    desk().saveStaged(CHAT.id(), List.of("/x/1", "/x y/2"), _ -> {});

    open.close();
    open = OpenStore.at(file, FrontEnd.WINDOW);

    assertThat(open.outbox()).containsExactly(uploaded);
    assertThat(content(SENT)).isEqualTo(BYTES);
    assertThat(OpenStore.<Map<String, Desk>>committed(desk()::load))
        .isEqualTo(
            Map.of(
                CHAT.id(),
                new Desk(List.of(KEPT), List.of("/x/1", "/x y/2"), true, Optional.empty())));
  }

  @Test
  void aLostCallSurvivesARestartUntilItIsCleared() throws IOException {
    for (Optional<LostCall> call :
        List.of(
            Optional.of(LostCall.allow("live", "call_1")),
            Optional.of(LostCall.allow("live", "")),
            Optional.of(LostCall.prompt("live")),
            Optional.<LostCall>empty())) {
      desk().saveLostCall(CHAT.id(), call);

      open.close();
      open = OpenStore.at(file, FrontEnd.WINDOW);

      Map<String, Desk> desks = OpenStore.committed(desk()::load);
      assertThat(desks.get(CHAT.id()).lostCall()).isEqualTo(call);
    }
  }

  @Test
  void aFileBelongsToOneMessageAndEndsWithIt() throws IOException {
    assertThatIOException()
        .isThrownBy(() -> open.enqueue(waiting("again", "look").with(List.of(KEPT, SENT))));
    assertThat(open.outbox()).map(Outgoing::id).containsExactly("m");

    open.remove(waiting("m", "look"));

    assertThatIOException().isThrownBy(() -> content(SENT)).withMessageContaining("no longer");
    assertThat(content(KEPT)).isEqualTo(BYTES);
  }

  @Test
  void aDeletedChatLeavesNothing() throws IOException {
    open.store().saveHistory(CHAT, List.of(new Entry.Prompt("Hello")), 0);

    OpenStore.<String>committed(done -> desk().deleteChat(CHAT.id(), done));

    assertThat(open.load().chats()).isEmpty();
    assertThat(open.history()).isEmpty();
    assertThatIOException().isThrownBy(() -> content(KEPT));
  }

  private DeskStore desk() {
    return open.store().desk();
  }

  private byte[] content(Enclosure wanted) throws IOException {
    return OpenStore.committed(done -> desk().content(wanted, done));
  }
}
