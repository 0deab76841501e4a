package wakeline.cli.guard;

import java.util.Set;
import java.util.function.Consumer;
import wakeline.chat.ChatService;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.port.ChatListener;
import wakeline.chat.view.ChatListState;
import wakeline.cli.common.Terminal;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.gateway.Gateway;
import wakeline.store.StoreResult;

/** Sends the guard's alarms to a chat, in order, as soon as the gateway can be reached. */
final class AlarmChatSender implements ChatListener, AutoCloseable {
  private final Connection connection;
  private final String title;
  private final Terminal terminal;

  /** This chat replaces one that was not found. Only the core loop uses the field. */
  private String fallbackChatId = "";

  AlarmChatSender(CoreServices core, Gateway gateway, String title, Terminal terminal) {
    this.title = title.strip();
    this.terminal = terminal;
    connection = new Connection(core, gateway, this);
    connection.start(() -> {});
  }

  /**
   * Only the gateway's own list can tell whether a chat has the title, so the alarm waits for it.
   */
  void send(String alarm) {
    ChatService chats = connection.chats();
    chats
        .listActions()
        .readAll(
            Set.of(ChatOrigin.Kind.OWN, ChatOrigin.Kind.BOT),
            _ -> find(chatId -> chats.send(chatId, alarm, this::report)));
  }

  /** Nobody is there to decide about a stuck alarm, and it would hold back every later one. */
  @Override
  public void onMessageChanged(String chatId, OutboxMessage alarm) {
    if (alarm.state().needsUser()) {
      terminal.warn(
          "An alarm may not have reached the chat, and is not sent again. It is in the audit"
              + " log. Its state was: "
              + alarm.state().key()
              + (alarm.state() == OutboxMessage.State.REFUSED ? ". " + alarm.reason() : "."));
      connection.chats().withdraw(chatId, alarm.id(), this::report);
    }
  }

  private void report(StoreResult<OutboxMessage> result) {
    if (result instanceof StoreResult.Failed(String reason)) {
      terminal.warn("The alarm was not sent to the chat. " + reason);
    }
  }

  @Override
  public void close() {
    connection.close();
  }

  private void find(Consumer<String> found) {
    ChatService chats = connection.chats();
    String chatId =
        chats.listState().get().rows().stream()
            .filter(
                row ->
                    row.title().equalsIgnoreCase(title) && row.state() != ListedChat.State.UNLISTED)
            .map(ChatListState.Row::id)
            .findFirst()
            .orElse(fallbackChatId);
    if (!chatId.isEmpty()) {
      found.accept(chatId);
      return;
    }
    terminal.warn("No chat is called “" + title + "”, so alarms go to a new one.");
    chats.openNew(found.andThen(opened -> fallbackChatId = opened));
  }
}
