package wakeline.ui.chat.composer;

import java.util.function.Consumer;
import wakeline.chat.model.OutboxMessage;

/** A message whose text has taken the draft's place in the message box. */
public sealed interface EditedMessage {
  String id();

  String text();

  /** A message in the outbox, which is held meanwhile. */
  record Unsent(OutboxMessage message) implements EditedMessage {
    @Override
    public String id() {
      return message.id();
    }

    @Override
    public String text() {
      return message.text();
    }
  }

  /**
   * A message in the history.
   *
   * @param rerun takes the new text, and ends the edit once that is safe
   */
  record Sent(String id, String text, Consumer<String> rerun) implements EditedMessage {}
}
