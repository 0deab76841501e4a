package wakeline.chat.outbox;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import wakeline.chat.model.OutboxMessage;

/**
 * Keeps a chat's waiting messages from being sent.
 *
 * @param reason the text that the user is shown, or an empty string if nothing is paused
 * @param exemptIds the messages that the user has chosen to send anyway
 */
public record SendPause(String reason, Set<String> exemptIds) {
  public static final SendPause NONE = new SendPause("", Set.of());

  public SendPause withReason(String next) {
    return next.isEmpty() ? NONE : new SendPause(next, exemptIds);
  }

  public SendPause exempting(List<OutboxMessage> messages) {
    Set<String> ids = new HashSet<>(exemptIds);
    messages.forEach(message -> ids.add(message.id()));
    return reason.isEmpty() ? NONE : new SendPause(reason, Set.copyOf(ids));
  }

  boolean allows(OutboxMessage message) {
    return reason.isEmpty() || exemptIds.contains(message.id());
  }
}
