package wakeline.chat;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.outbox.DeliveryInput;
import wakeline.chat.outbox.Outbox;
import wakeline.link.CallResult;

/**
 * Remembers the model that the user chose for one chat. When the link drops, a gateway forgets a
 * chat that has no message yet, so the choice is repeated in the chat that replaces it.
 */
final class ModelChoice {
  private record Chosen(LanguageModel model, String consent, String liveId) {}

  private final Supplier<ChatRecord> chat;
  private final PendingCommands pendingCommands;
  private final Outbox outbox;
  private Optional<Chosen> chosen = Optional.empty();

  ModelChoice(Supplier<ChatRecord> chat, PendingCommands pendingCommands, Outbox outbox) {
    this.chat = chat;
    this.pendingCommands = pendingCommands;
    this.outbox = outbox;
  }

  void choose(
      LanguageModel model, String consent, Consumer<CallResult<LanguageModel.Change>> done) {
    pendingCommands.<LanguageModel.Change>addBlocking(
        (commands, report) -> commands.useModel(model, consent, report),
        result -> {
          if (result instanceof CallResult.Ok(LanguageModel.Changed _)) {
            chosen = Optional.of(new Chosen(model, consent, chat.get().ids().live()));
          }
          done.accept(result);
        });
  }

  /** Repeats the choice if the gateway has lost it. The chat must be attached. */
  void restore() {
    chosen
        .filter(it -> !chat.get().established() && !pendingCommands.blocksMessages())
        .filter(it -> !it.liveId.equals(chat.get().ids().live()))
        .ifPresent(it -> choose(it.model, it.consent, result -> restored(it.model, result)));
  }

  private void restored(LanguageModel model, CallResult<LanguageModel.Change> result) {
    if (result instanceof CallResult.Rejected
        || result instanceof CallResult.Failed
        || result instanceof CallResult.Ok(LanguageModel.NeedsConsent _)) {
      chosen = Optional.empty();
      String reason = "The gateway would no longer use " + model.id() + " for this chat.";
      outbox.feed(new DeliveryInput.RefuseWaiting(reason));
    }
  }
}
