package wakeline.cli;

import java.util.function.Consumer;
import wakeline.chat.ChatJournal;
import wakeline.chat.Chats;
import wakeline.chat.Overview;
import wakeline.connection.Access;
import wakeline.connection.Connection;
import wakeline.connection.Core;
import wakeline.health.guard.AuditEntry;
import wakeline.loop.Loop;
import wakeline.store.Commit;

/** Sends the guard's alarms to a chat, through the outbox, where they wait for a link. */
final class AlarmChat implements AutoCloseable {
  private final Loop loop;
  private final Connection connection;
  private final String title;
  private final Terminal terminal;

  /** The chat that stands in for one that was not found. Only the loop touches it. */
  private String standIn = "";

  AlarmChat(Core core, Access access, String title, Terminal terminal) {
    this.title = title.strip();
    this.terminal = terminal;
    loop = core.loop();
    connection = new Connection(core, access, ChatJournal.NONE);
    connection.start(() -> {});
  }

  void send(AuditEntry alarm) {
    Consumer<String> into =
        chatId ->
            connection
                .chats()
                .send(
                    chatId,
                    alarm.asMessage(),
                    commit -> {
                      if (commit instanceof Commit.Failed(String why)) {
                        terminal.err().println("The alarm was not sent to the chat. " + why);
                      }
                    });
    loop.execute(() -> find(into));
  }

  @Override
  public void close() {
    connection.close();
  }

  private void find(Consumer<String> found) {
    Chats chats = connection.chats();
    String chatId =
        chats.overview().get().rows().stream()
            .filter(row -> row.title().equalsIgnoreCase(title))
            .map(Overview.Row::id)
            .findFirst()
            .orElse(standIn);
    if (!chatId.isEmpty()) {
      found.accept(chatId);
      return;
    }
    terminal.err().println("No chat is called “" + title + "”, so alarms go to a new one.");
    chats.openNew(found.andThen(opened -> standIn = opened));
  }
}
