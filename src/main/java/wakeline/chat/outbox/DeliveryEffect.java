package wakeline.chat.outbox;

import wakeline.chat.model.OutboxMessage;
import wakeline.chat.outbox.DeliveryInput.ResultCallback;
import wakeline.chat.port.RemoteChat.SubmitResult;
import wakeline.store.StoreResult;

/** What {@link DeliveryMachine} asks its driver to do, in order. */
sealed interface DeliveryEffect {

  /** Does the work of this phase, and reports on it under this number. */
  record Start(long phaseNumber, DeliveryPhase phase) implements DeliveryEffect {}

  /** Stops the upload or the timer of the phase that was started last. */
  record Cancel() implements DeliveryEffect {}

  /** Changes one message in the store. The result returns as {@link DeliveryInput.Written}. */
  sealed interface Write extends DeliveryEffect {}

  record Insert(OutboxMessage message, ResultCallback done) implements Write {}

  record Update(OutboxMessage message) implements Write {}

  record SaveRelease(OutboxMessage before, OutboxMessage after, ResultCallback done)
      implements Write {}

  record SaveWithdrawal(OutboxMessage message, ResultCallback done) implements Write {}

  /** Deletes a message whose turn has ended. */
  record Delete(OutboxMessage message) implements Write {}

  /** A failure is shown and leads to {@link DeliveryInput.RetryWrite}. A success ends both. */
  record TrackWrite(String messageId, StoreResult<OutboxMessage> result)
      implements DeliveryEffect {}

  /** Records in the store that no image is staged. */
  record ClearStaged() implements DeliveryEffect {}

  /** Asks the gateway to delete its copy of a file. */
  record DeleteUpload(String handle) implements DeliveryEffect {}

  /** Keeps a prompt that may still be in the network from running in this live session. */
  record BlockPrompt(String liveId) implements DeliveryEffect {}

  /** Has the gateway discard this submission's turn, which its crash interrupted. */
  record DiscardLostTurn(String submissionId) implements DeliveryEffect {}

  record NotifyChanged(OutboxMessage message) implements DeliveryEffect {}

  record NotifyRemoved(OutboxMessage message) implements DeliveryEffect {}

  record NotifySubmitted(OutboxMessage message, SubmitResult result) implements DeliveryEffect {}

  record Reply(ResultCallback done, StoreResult<OutboxMessage> result) implements DeliveryEffect {}
}
