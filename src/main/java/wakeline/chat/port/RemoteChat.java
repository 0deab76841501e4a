package wakeline.chat.port;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSettings;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.Request;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/** One chat on the gateway. Calls other than {@link #attach} are sent only while it is attached. */
public interface RemoteChat {

  /**
   * Subscribes to the chat, creating it if it has no ids, and fetches its state. Missed events are
   * delivered first if the gateway can replay them, and otherwise a gap is. Only one attach may be
   * under way.
   *
   * @param chatId Wakeline's own id, by which a gateway may recognise a second try at creating the
   *     chat
   */
  void attach(String chatId, ChatIds ids, Consumer<AttachResult> done);

  /** Fetches stored rows, newest page first. It never attaches. */
  Cancellable fetchPage(
      String storedId, String cursor, int limit, LongConsumer onBytes, Consumer<PageResult> done);

  /** Returns false if another client can take the chat's events away. */
  boolean receivesAllEvents();

  /**
   * Checks whether a silent turn's events still come to this socket, without taking them back. The
   * listener runs unless they surely do.
   */
  default void checkEvents(Runnable onMayBeLost) {}

  /** Returns whether the gateway runs each submission id once, however often it is sent. */
  boolean keepsReceipts();

  /**
   * Writes a prompt. Its files must have been {@linkplain #uploads uploaded}, and staged if they
   * need that. The id is empty unless the gateway {@linkplain #keepsReceipts keeps receipts}.
   */
  void submit(
      String text, List<Attachment> files, String submissionId, Consumer<SubmitResult> done);

  /**
   * Keeps a lost call from acting if it arrives late. This takes effect with the next attach. A
   * gateway that keeps receipts needs nothing.
   */
  default void block(LostCall call) {}

  /** Returns the call that would still act if it arrived. */
  default Optional<LostCall> lostCall() {
    return Optional.empty();
  }

  ChatSettings settings();

  /** The result must not be kept, because the next socket may speak another dialect. */
  ChatCommands commands();

  /** The result must not be kept, as with {@link #commands}. */
  Uploads uploads();

  /** The result must not be kept, as with {@link #commands}. */
  HistoryEditor historyEditor();

  void interrupt(Consumer<CallResult<Boolean>> done);

  /** The result is false if the request was no longer waiting. */
  void answer(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> done);

  /** Asks whether a turn runs, without taking the chat's events from another client. */
  void isRunning(Consumer<CallResult<Boolean>> done);

  sealed interface AttachResult {}

  /**
   * The chat is attached. If a turn is running, the snapshot's reply ends exactly where the next
   * text event begins.
   */
  record Attached(ChatSnapshot snapshot) implements AttachResult {}

  /** The gateway knows neither id. */
  record Gone() implements AttachResult {}

  /** The attach failed, and the next one may succeed. */
  record Postponed(String reason) implements AttachResult {}

  /** The attach failed, and trying again without the user would not help. */
  record Impossible(String reason) implements AttachResult {}

  sealed interface PageResult {}

  record Fetched(HistoryPage page) implements PageResult {}

  record StaleCursor() implements PageResult {}

  record FetchFailed(String reason) implements PageResult {}

  sealed interface SubmitResult {}

  /** The gateway has the prompt; it is {@code queued} if another turn may have got in first. */
  record Accepted(boolean queued) implements SubmitResult {}

  /** The gateway will not take the prompt. */
  record Refused(String reason) implements SubmitResult {}

  /** The prompt surely did not run, and can be sent again after an attach. */
  record NotTaken() implements SubmitResult {}

  /** The prompt was written and its answer was lost. */
  record MayHaveArrived() implements SubmitResult {}

  /** The gateway itself does not know whether the prompt will run. */
  record Unconfirmed(String reason) implements SubmitResult {}
}
