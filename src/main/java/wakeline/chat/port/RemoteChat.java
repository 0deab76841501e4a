package wakeline.chat.port;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.Request;
import wakeline.link.CallResult;

/** One chat on the gateway. All but {@link #attach} need it attached, and else are never sent. */
public interface RemoteChat {

  /**
   * Subscribes to the chat, creating it if it has no ids, and fetches its state. Missed events that
   * the gateway can replay are delivered first, or else a gap. One attach at a time.
   *
   * @param chatId ours, by which a gateway may know a second try at creating the chat
   */
  void attach(String chatId, ChatIds ids, Consumer<AttachResult> done);

  /** Whether events alone keep us up to date, as they do unless another client can take them. */
  boolean receivesAllEvents();

  /** Whether the gateway runs each submission id once, however often it is sent. */
  boolean keepsReceipts();

  /** The id is empty unless the gateway {@linkplain #keepsReceipts keeps receipts}. */
  default void submit(String text, String submissionId, Consumer<SubmitResult> done) {
    submit(text, List.of(), submissionId, done);
  }

  /** The files have been {@linkplain #uploads uploaded}, and staged if they need that. */
  void submit(
      String text, List<Attachment> files, String submissionId, Consumer<SubmitResult> done);

  /**
   * Keeps the call from acting if it turns up late. This takes effect with the next attach. A
   * gateway that keeps receipts needs nothing.
   */
  default void block(LostCall call) {}

  /** The call that could still act if it turned up now. */
  default Optional<LostCall> lostCall() {
    return Optional.empty();
  }

  /** The model that the chat uses, or empty if the gateway has not named it. */
  String model();

  /** For use at once, since the next socket may speak another dialect. */
  ChatCommands commands();

  /** For use at once, like {@link #commands}. */
  Uploads uploads();

  void interrupt(Consumer<CallResult<Boolean>> done);

  /** The result is false if the request was no longer waiting. */
  void answer(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> done);

  /** Asks whether a turn runs, without taking the chat's events from another client. */
  void isRunning(Consumer<CallResult<Boolean>> done);

  /** How an attach ended. */
  sealed interface AttachResult {}

  /** The chat is attached, and the snapshot's reply reaches the last text that was delivered. */
  record Attached(ChatSnapshot snapshot) implements AttachResult {}

  /** The gateway knows neither id. */
  record Gone() implements AttachResult {}

  /** It did not work, and may the next time. */
  record Postponed(String reason) implements AttachResult {}

  /** It did not work, and trying again by ourselves would not help. */
  record Impossible(String reason) implements AttachResult {}

  /** How a submit ended. */
  sealed interface SubmitResult {}

  /** The gateway has the prompt; it is {@code queued} if another turn may have got in first. */
  record Accepted(boolean queued) implements SubmitResult {}

  /** The gateway will not take the prompt. */
  record Refused(String reason) implements SubmitResult {}

  /** The prompt surely did not run, and can be sent again after an attach. */
  record NotTaken() implements SubmitResult {}

  /** The prompt was written and its answer was lost. */
  record Unknown() implements SubmitResult {}

  /** The gateway itself does not know whether the prompt will run. */
  record Unconfirmed(String reason) implements SubmitResult {}
}
