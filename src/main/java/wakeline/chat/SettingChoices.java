package wakeline.chat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.ChatSettings;
import wakeline.chat.outbox.DeliveryInput;
import wakeline.chat.outbox.Outbox;
import wakeline.link.CallResult;

/**
 * Remembers the model, effort and folder that the user chose for one chat. When the link drops, a
 * gateway forgets a chat that has no message yet, so the choices are repeated in the chat that
 * replaces it.
 */
final class SettingChoices {
  enum Setting {
    MODEL,
    EFFORT,
    FOLDER
  }

  /** A change that the gateway has made in the session of this live id. */
  private record Choice(String liveId, Runnable repeat) {}

  private final Supplier<ChatRecord> chat;
  private final PendingCommands pendingCommands;
  private final Outbox outbox;
  private final Map<Setting, Choice> choices = new LinkedHashMap<>();

  SettingChoices(Supplier<ChatRecord> chat, PendingCommands pendingCommands, Outbox outbox) {
    this.chat = chat;
    this.pendingCommands = pendingCommands;
    this.outbox = outbox;
  }

  /**
   * Makes a change, for which the chat's messages wait.
   *
   * @param value names the choice in a sentence
   * @param isMade whether a reply means that the change is made
   */
  <T> void choose(
      Setting setting,
      String value,
      PendingCommands.Call<T> call,
      Predicate<T> isMade,
      Consumer<CallResult<T>> done) {
    Runnable repeat =
        () ->
            choose(
                setting,
                value,
                call,
                isMade,
                result -> {
                  if (result instanceof CallResult.Rejected
                      || result instanceof CallResult.Failed
                      || (result instanceof CallResult.Ok(T reply) && !isMade.test(reply))) {
                    choices.remove(setting);
                    outbox.feed(
                        new DeliveryInput.RefuseWaiting(
                            "The gateway would no longer use " + value + " for this chat."));
                  }
                });
    pendingCommands.addBlocking(
        call,
        result -> {
          if (result instanceof CallResult.Ok(T reply) && isMade.test(reply)) {
            choices.put(setting, new Choice(chat.get().ids().live(), repeat));
          }
          done.accept(result);
        });
  }

  /** Repeats the choices that the gateway has lost. The chat must be attached. */
  void restore(ChatSettings reported) {
    if (!pendingCommands.blocksMessages()) {
      choices.forEach(
          (setting, choice) -> {
            // Hermes 0.22 stores a chat's effort, but may load the chat without it.
            boolean forgotten =
                !chat.get().established()
                    || (setting == Setting.EFFORT && reported.effort().isEmpty());
            if (forgotten && !choice.liveId().equals(chat.get().ids().live())) {
              choice.repeat().run();
            }
          });
    }
  }
}
