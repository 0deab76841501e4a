package wakeline.chat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wakeline.chat.view.PendingDecisions;
import wakeline.chat.view.PendingDecisions.OpenRequest;
import wakeline.chat.view.PendingDecisions.UndecidedMessage;
import wakeline.chat.view.RequestCard;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/**
 * Gathers what waits for the user, from the attached chats and from those that are only watched.
 */
final class DecisionTracker {
  private record InChat(
      List<OpenRequest> requests, List<UndecidedMessage> messages, boolean unclear) {
    static final InChat NOTHING = new InChat(List.of(), List.of(), false);
  }

  private final Map<String, InChat> chats = new LinkedHashMap<>();
  private final Publisher<PendingDecisions> published = new Publisher<>(PendingDecisions.NONE);
  private PendingDecisions watched = PendingDecisions.NONE;

  Published<PendingDecisions> published() {
    return published;
  }

  /** This is called for every token, and most change nothing here. */
  void update(Chat chat) {
    var next =
        new InChat(
            chat.sync().requests().cards().stream()
                .filter(RequestCard::waits)
                .map(card -> new OpenRequest(chat.id(), chat.title(), card))
                .toList(),
            chat.shownMessages().stream()
                .filter(it -> it.state().needsUser())
                .map(it -> new UndecidedMessage(chat.id(), chat.title(), it))
                .toList(),
            chat.hasWork() && !chat.sync().isCurrent() && !chat.sync().isUnavailable());
    if (next.equals(InChat.NOTHING)) {
      remove(chat.id());
    } else if (!next.equals(chats.put(chat.id(), next))) {
      publish();
    }
  }

  void remove(String chatId) {
    if (chats.remove(chatId) != null) {
      publish();
    }
  }

  void setWatched(PendingDecisions next) {
    watched = next;
    publish();
  }

  private void publish() {
    List<OpenRequest> requests = new ArrayList<>();
    List<UndecidedMessage> messages = new ArrayList<>();
    Set<String> unclear = new HashSet<>(watched.unclearChatIds());
    chats.forEach(
        (id, chat) -> {
          requests.addAll(chat.requests());
          messages.addAll(chat.messages());
          if (chat.unclear()) {
            unclear.add(id);
          }
        });
    requests.addAll(watched.requests());
    published.set(
        new PendingDecisions(
            List.copyOf(requests),
            List.copyOf(messages),
            watched.checked(),
            Set.copyOf(unclear),
            watched.problem()));
  }
}
