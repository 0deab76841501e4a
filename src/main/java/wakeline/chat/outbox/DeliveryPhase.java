package wakeline.chat.outbox;

import java.util.List;
import java.util.OptionalInt;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.outbox.DeliveryState.PreparedFiles;
import wakeline.chat.port.RemoteChat.SubmitResult;
import wakeline.link.PingAck;

/** The one piece of work that a chat's outbox is waiting for. */
sealed interface DeliveryPhase {

  record Idle() implements DeliveryPhase {}

  /** Work on attachments. It is cancelled when the link changes or its message stops waiting. */
  sealed interface Transfer extends DeliveryPhase {
    /** Returns the id of the message that waits for this work, or an empty string if none does. */
    String messageId();
  }

  record Uploading(String messageId, Attachment file, OptionalInt percent) implements Transfer {}

  /** The gateway makes sure that a prompt can reach the uploaded files from the chat's folder. */
  record Locating(String messageId, PreparedFiles target) implements Transfer {}

  /** The store records the images that are about to be staged. */
  record SavingStaged(String messageId, List<String> handles, PreparedFiles target)
      implements Transfer {}

  record Staging(String messageId, List<String> handles, PreparedFiles target)
      implements Transfer {}

  record Unstaging(String messageId, List<String> handles) implements Transfer {}

  /** A transfer has failed, and a timer runs before the next try. */
  record TransferFailed(String messageId, String reason) implements Transfer {}

  record Pinging() implements DeliveryPhase {}

  /** The store records that the message is being sent. */
  record SavingAttempt(OutboxMessage message, PingAck ack) implements DeliveryPhase {}

  /** The prompt is on the socket. A repeat has the submission id of an earlier attempt. */
  record Submitting(OutboxMessage message, boolean repeat) implements DeliveryPhase {}

  /** A timer runs, so that a lasting failure such as a full disk cannot spin the loop. */
  record BackingOff() implements DeliveryPhase {}

  /** What the driver reports of a phase's work. */
  sealed interface Report {}

  /** The work succeeded, or the timer ran out. */
  record Done() implements Report {}

  /** The failure is permanent if another try would fail in the same way. */
  record Failed(String reason, boolean permanent) implements Report {}

  record Progress(int percent) implements Report {}

  record Uploaded(String handle) implements Report {}

  record Located(List<Attachment> files) implements Report {}

  /** The driver adds an unused submission id, because the machine has no source of randomness. */
  record Pong(PingAck ack, String newSubmissionId) implements Report {}

  record AttemptSaved(boolean pongIsFresh) implements Report {}

  record Answered(SubmitResult result) implements Report {}
}
