package wakeline.chat;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.link.CallResult;

/**
 * The model that the user chose for one chat. A gateway forgets a chat that has no message yet when
 * the link drops, so the choice is made again for the one that takes its place.
 */
final class ModelChoice {
  private record Chosen(Model model, String consent, String liveId) {}

  private final Supplier<ChatRecord> chat;
  private final Errands errands;
  private final Outbox outbox;
  private Optional<Chosen> chosen = Optional.empty();

  ModelChoice(Supplier<ChatRecord> chat, Errands errands, Outbox outbox) {
    this.chat = chat;
    this.errands = errands;
    this.outbox = outbox;
  }

  void choose(Model model, String consent, Consumer<CallResult<Model.Change>> done) {
    errands.<Model.Change>add(
        Errands.Effect.CHANGES,
        (controls, report) -> controls.use(model, consent, report),
        outcome -> {
          if (outcome instanceof CallResult.Ok(Model.Changed _)) {
            chosen = Optional.of(new Chosen(model, consent, chat.get().ids().live()));
          }
          done.accept(outcome);
        });
  }

  /** For a chat that is attached. */
  void restore() {
    chosen
        .filter(it -> !chat.get().established() && !errands.holdsMessages())
        .filter(it -> !it.liveId.equals(chat.get().ids().live()))
        .ifPresent(it -> choose(it.model, it.consent, outcome -> restored(it.model, outcome)));
  }

  private void restored(Model model, CallResult<Model.Change> outcome) {
    if (outcome instanceof CallResult.Rejected
        || outcome instanceof CallResult.Ok(Model.NeedsConsent _)) {
      chosen = Optional.empty();
      outbox.refuseWaiting("The gateway would no longer use " + model.id() + " for this chat.");
    }
  }
}
