package wakeline.chat.outbox;

import java.util.function.Consumer;
import wakeline.chat.model.GatewayChat;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TurnResult;
import wakeline.store.StoreResult;

/** Everything that can happen to one chat's outbox. */
public sealed interface DeliveryInput {

  /** Receives the result of a user's request. The machine passes it on and never calls it. */
  interface ResultCallback extends Consumer<StoreResult<OutboxMessage>> {}

  // The user's requests.

  record Add(OutboxMessage message, ResultCallback done) implements DeliveryInput {}

  /** Keeps a waiting message back while the user edits it. */
  record Hold(String messageId) implements DeliveryInput {}

  record CancelHold(String messageId) implements DeliveryInput {}

  /** Lets a message go, or go again, with this text. */
  record Release(String messageId, String text, ResultCallback done) implements DeliveryInput {}

  record Withdraw(String messageId, ResultCallback done) implements DeliveryInput {}

  // The chat's reports.

  /** Starts the next phase if the chat allows one, and otherwise changes nothing. */
  record Advance() implements DeliveryInput {}

  record LinkChanged() implements DeliveryInput {}

  record SnapshotArrived(GatewayChat remote) implements DeliveryInput {}

  /** The snapshot, which has just {@linkplain SnapshotArrived arrived}, shows that a turn ended. */
  record TurnEnded(TurnResult result, GatewayChat remote) implements DeliveryInput {}

  /** The chat cannot take messages until the user acts. */
  record RefuseWaiting(String reason) implements DeliveryInput {}

  /** The gateway does not know the chat. It is established if it has ever had a message there. */
  record ChatGone(boolean established) implements DeliveryInput {}

  /** The user has deleted the chat, and the store has deleted its messages with it. */
  record ChatDeleted() implements DeliveryInput {}

  // The driver's reports.

  record Written(DeliveryEffect.Write write, StoreResult<OutboxMessage> result)
      implements DeliveryInput {}

  /** It is time to repeat this message's last write, which ended with this failure. */
  record RetryWrite(String messageId, StoreResult<OutboxMessage> failure)
      implements DeliveryInput {}

  record FromPhase(long phaseNumber, DeliveryPhase.Report report) implements DeliveryInput {}
}
