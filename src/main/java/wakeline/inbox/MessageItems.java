package wakeline.inbox;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.view.PendingDecisions;
import wakeline.chat.view.PendingDecisions.UndecidedMessage;

/** Keeps an item for each message that goes only if the user says so. */
final class MessageItems {
  private final Inbox inbox;
  private List<UndecidedMessage> shown = List.of();

  MessageItems(Inbox inbox) {
    this.inbox = inbox;
  }

  void update(PendingDecisions pending) {
    if (!pending.messages().equals(shown)) {
      show(pending.messages());
    }
  }

  void show(List<UndecidedMessage> messages) {
    shown = messages;
    List<InboxItem> items = messages.stream().map(MessageItems::item).toList();
    Set<String> keys = items.stream().map(InboxItem::key).collect(Collectors.toSet());
    inbox.removeIf(it -> it.kind() == InboxItem.Kind.MESSAGE && !keys.contains(it.key()));
    for (InboxItem item : items) {
      if (inbox.find(item.key()).isPresent()) {
        inbox.put(item);
      } else {
        inbox.announce(item);
      }
    }
  }

  private static InboxItem item(UndecidedMessage undecided) {
    OutboxMessage message = undecided.message();
    String headline =
        switch (message.state()) {
          case UNCONFIRMED -> "Your message may not have arrived";
          case CUT_OFF -> "The chat server stopped while it worked on your message";
          case REFUSED -> "Your message was not sent";
          case HELD, WAITING, SENDING, ACCEPTED -> "Your message is held until you send it";
        };
    return new InboxItem(
        "message " + message.id(),
        InboxItem.Kind.MESSAGE,
        message.enteredAt(),
        new InboxItem.Summary(InboxItem.Level.WARN, headline, ReplyItems.start(message.text())),
        Optional.of(new InboxItem.ChatLink(undecided.chatId(), undecided.chatTitle())));
  }
}
