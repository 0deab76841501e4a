package wakeline.chat.view;

import java.util.List;
import java.util.Set;
import wakeline.chat.model.OutboxMessage;

/**
 * All that waits for the user in a connection's chats, as it was last seen.
 *
 * @param checked whether the gateway has been asked for its running turns since the link came up
 * @param unclearChatIds the chats in which a request may wait that is not listed here
 * @param problem why more may wait on the gateway than is listed here, or empty
 */
public record PendingDecisions(
    List<OpenRequest> requests,
    List<UndecidedMessage> messages,
    boolean checked,
    Set<String> unclearChatIds,
    String problem) {
  public static final PendingDecisions NONE =
      new PendingDecisions(List.of(), List.of(), false, Set.of(), "");

  public record OpenRequest(String chatId, String chatTitle, RequestCard card) {}

  /** A message that goes only if the user says so. */
  public record UndecidedMessage(String chatId, String chatTitle, OutboxMessage message) {}
}
