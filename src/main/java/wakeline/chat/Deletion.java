package wakeline.chat;

import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.Outgoing.State;
import wakeline.link.CallResult;
import wakeline.store.Commit;

/**
 * Deletes one chat: on the gateway first, so that a failure leaves everything here as it was. The
 * chat is closed meanwhile, since attaching it or sending in it would bring it back.
 */
record Deletion(
    ChatServices services, ChatList list, Chat chat, Consumer<CallResult<Boolean>> done) {

  private static final String COPY_REMAINS =
      "The chat was deleted on the gateway, but its copy is still on this computer. ";

  void start(int unsentAgreed) {
    List<Outgoing> messages = chat.outbox().messages();
    if (chat.isClosed()) {
      refuse("It is being deleted already.");
    } else if (chat.mirror().isRunning()
        || messages.stream()
            .anyMatch(it -> List.of(State.SENDING, State.ACCEPTED).contains(it.state()))) {
      // Hermes would go on with the turn, and store the chat again at its end.
      refuse("A turn is under way in it. Stop that first.");
    } else if (messages.size() + chat.committing() > unsentAgreed) {
      refuse("It has an unsent message that you were not asked about.");
    } else {
      chat.setClosed(true);
      boolean onlyHere = !chat.record().established() && !list.isLinked();
      if (!chat.record().ids().exists() || onlyHere) {
        deleteHere(false);
      } else {
        services.whenProven(this::deleteThere, () -> failed(new CallResult.NeverSent<>()));
      }
    }
  }

  private void deleteThere() {
    chat.mirror()
        .remote()
        .controls()
        .delete(
            chat.record().ids(),
            outcome -> {
              if (outcome instanceof CallResult.Ok) {
                deleteHere(true);
              } else {
                failed(outcome);
              }
            });
  }

  private void deleteHere(boolean goneThere) {
    services
        .store()
        .desk()
        .deleteChat(
            chat.record().id(),
            commit -> {
              if (commit instanceof Commit.Failed(String reason)) {
                failed(
                    goneThere
                        ? new CallResult.Rejected<>(ChatActions.PARTLY_DONE, COPY_REMAINS + reason)
                        : new CallResult.Rejected<>(0, reason));
              } else {
                list.remove(chat);
                done.accept(new CallResult.Ok<>(true));
              }
            });
  }

  private void failed(CallResult<Boolean> outcome) {
    chat.setClosed(false);
    chat.mirror().refresh();
    done.accept(outcome);
  }

  private void refuse(String reason) {
    done.accept(new CallResult.Rejected<>(0, reason));
  }
}
