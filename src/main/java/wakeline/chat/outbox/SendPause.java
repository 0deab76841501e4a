package wakeline.chat.outbox;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import wakeline.chat.model.OutboxMessage;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/** A reason from outside to start no new turn, and the messages that the user sends despite it. */
public final class SendPause {
  private final Publisher<String> reason = new Publisher<>("");
  private final Set<String> exemptIds = new HashSet<>();

  public Published<String> reason() {
    return reason;
  }

  public void set(String next) {
    if (next.isEmpty()) {
      exemptIds.clear();
    }
    reason.set(next);
  }

  public void exempt(List<OutboxMessage> messages) {
    if (!reason.get().isEmpty()) {
      messages.forEach(message -> exemptIds.add(message.id()));
    }
  }

  public boolean allows(OutboxMessage message) {
    return reason.get().isEmpty() || exemptIds.contains(message.id());
  }
}
