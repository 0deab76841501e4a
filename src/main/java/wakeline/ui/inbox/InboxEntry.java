package wakeline.ui.inbox;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import wakeline.chat.model.Request;
import wakeline.connection.Connection;
import wakeline.inbox.Inbox;
import wakeline.inbox.InboxItem;
import wakeline.ui.gateways.GatewaySummary;
import wakeline.ui.kit.Texts;

/**
 * An item together with its gateway. Ids and keys are unique only within one gateway, so whatever
 * is done to an item goes through this.
 *
 * @param reachable whether the gateway is connected, so that an answer can be sent
 */
record InboxEntry(Connection connection, boolean reachable, InboxItem item) {

  static List<InboxEntry> of(List<GatewaySummary> gateways) {
    return gateways.stream()
        .flatMap(
            gateway ->
                gateway.items().stream()
                    .map(item -> new InboxEntry(gateway.connection(), gateway.isConnected(), item)))
        .sorted(Comparator.comparing(InboxEntry::item, Inbox.ORDER))
        .toList();
  }

  /** Stays the same while the item changes. */
  Object key() {
    return Map.entry(connection, item.key());
  }

  /** Names the gateway and the chat. */
  String place() {
    return connection.saved().name()
        + item.chat().map(it -> "  ·  " + Texts.chatTitle(it.title())).orElse("");
  }

  void answer(Request request, Request.Answer answer) {
    connection.chats().answer(item.chatId(), request.id(), answer);
  }

  void dismiss() {
    connection.inbox().dismiss(List.of(item));
  }
}
