package wakeline.chat;

import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.port.ChatContext;
import wakeline.link.CallResult;
import wakeline.store.StoreResult;

/**
 * Deletes one chat. The gateway goes first, so that a failure leaves everything here as it was. The
 * chat is closed meanwhile, because attaching it or sending in it would bring it back.
 */
record ChatDeletion(
    ChatContext context, ChatList list, Chat chat, Consumer<CallResult<Boolean>> done) {

  private static final String COPY_REMAINS =
      "The chat was deleted on the gateway, but its copy is still on this computer. ";

  void start(int unsentAgreed) {
    List<OutboxMessage> messages = chat.outbox().state().messages();
    if (chat.isClosed()) {
      fail("It is being deleted already.");
    } else if (chat.sync().isRunning()
        || chat.rewinder().isActive()
        || list.watcher().isRunning(chat.record().ids().stored())
        || messages.stream()
            .anyMatch(it -> List.of(State.SENDING, State.ACCEPTED).contains(it.state()))) {
      // Hermes would go on with the turn, and store the chat again at its end.
      fail("A turn is under way in it. Stop that first.");
    } else if (messages.size() + chat.unsavedMessages() > unsentAgreed) {
      fail("It has an unsent message that you were not asked about.");
    } else {
      chat.setClosed(true);
      boolean localOnly = !chat.record().established() && !list.isLinked();
      if (!chat.record().ids().exists() || localOnly) {
        deleteLocally(false);
      } else {
        context.afterPing(this::deleteOnGateway, () -> failed(new CallResult.NeverSent<>()));
      }
    }
  }

  private void deleteOnGateway() {
    chat.remote()
        .commands()
        .delete(
            chat.record().ids(),
            result -> {
              if (result instanceof CallResult.Ok) {
                deleteLocally(true);
              } else {
                failed(result);
              }
            });
  }

  private void deleteLocally(boolean deletedOnGateway) {
    context
        .store()
        .deleteChat(
            chat.id(),
            result -> {
              if (result instanceof StoreResult.Failed(String reason)) {
                failed(
                    deletedOnGateway
                        ? CallResult.Failed.partlyDone(COPY_REMAINS + reason)
                        : new CallResult.Failed<>(reason));
              } else {
                list.remove(chat);
                done.accept(new CallResult.Ok<>(true));
              }
            });
  }

  private void failed(CallResult<Boolean> result) {
    chat.setClosed(false);
    chat.sync().refresh();
    done.accept(result);
  }

  private void fail(String reason) {
    done.accept(new CallResult.Failed<>(reason));
  }
}
