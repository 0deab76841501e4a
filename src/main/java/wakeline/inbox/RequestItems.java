package wakeline.inbox;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import wakeline.chat.ChatService;
import wakeline.chat.model.Request;
import wakeline.chat.model.RequestTimeouts;
import wakeline.chat.view.PendingDecisions;
import wakeline.chat.view.PendingDecisions.OpenRequest;
import wakeline.chat.view.RequestCard;
import wakeline.inbox.InboxItem.Kind;
import wakeline.inbox.InboxItem.Level;
import wakeline.inbox.InboxItem.Summary;
import wakeline.link.CallResult;
import wakeline.loop.Clock;

/**
 * Keeps an item for each approval and question that waits, and reports one that ran out of time.
 */
final class RequestItems {
  /** A request is seen a little after it is raised, so it expires a little before its deadline. */
  private static final Duration DEADLINE_TOLERANCE = Duration.ofSeconds(6);

  private static final Duration TIMEOUTS_MAX_AGE = Duration.ofMinutes(10);

  private final Inbox inbox;
  private final ChatService chats;
  private final Clock clock;
  private RequestTimeouts timeouts = RequestTimeouts.UNKNOWN;
  private Instant timeoutsAskedAt = Instant.EPOCH;

  RequestItems(Inbox inbox, ChatService chats, Clock clock) {
    this.inbox = inbox;
    this.chats = chats;
    this.clock = clock;
  }

  void update(PendingDecisions pending) {
    Set<String> open =
        pending.requests().stream().map(RequestItems::key).collect(Collectors.toSet());
    for (InboxItem item :
        inbox.all(
            it -> it.kind().isRequest() && !open.contains(it.key()) && isSettled(it, pending))) {
      inbox.removeIf(item::equals);
      if (hasExpired(item) && !asksIn(item, pending)) {
        inbox.put(expired(item));
      }
    }
    pending.requests().forEach(this::show);
  }

  /** A request that was saved before the launch stays until the gateway has been asked about it. */
  private static boolean isSettled(InboxItem item, PendingDecisions pending) {
    return item.card().isPresent()
        || asksIn(item, pending)
        || (pending.checked() && !pending.unclearChatIds().contains(item.chatId()));
  }

  private static boolean asksIn(InboxItem item, PendingDecisions pending) {
    return pending.requests().stream().anyMatch(it -> it.chatId().equals(item.chatId()));
  }

  /**
   * Hermes does not say whether a request was answered, so only one that lasted its time counts.
   */
  private boolean hasExpired(InboxItem item) {
    boolean answeredHere =
        item.card().filter(it -> it.state() == RequestCard.State.ANSWERING).isPresent();
    return !answeredHere
        && item.deadline()
            .filter(it -> !clock.wall().isBefore(it.minus(DEADLINE_TOLERANCE)))
            .isPresent();
  }

  private static InboxItem expired(InboxItem request) {
    String headline =
        (request.kind() == Kind.APPROVAL ? "An approval" : "A question")
            + " ran out of time, unless it was answered elsewhere";
    return new InboxItem(
        "expired " + request.chatId(),
        Kind.REPLY,
        request.deadline().orElseThrow(),
        new Summary(Level.WARN, headline, request.summary().text()),
        request.chat());
  }

  private void show(OpenRequest open) {
    Optional<InboxItem> before = inbox.find(key(open));
    Request request = open.card().request();
    Instant at = before.map(InboxItem::at).orElseGet(clock::wall);
    var item =
        new InboxItem(
            key(open),
            request instanceof Request.Approval ? Kind.APPROVAL : Kind.QUESTION,
            at,
            summary(request),
            Optional.of(new InboxItem.ChatLink(open.chatId(), open.chatTitle())),
            timeouts.of(request).map(at::plus).or(() -> before.flatMap(InboxItem::deadline)),
            Optional.of(open.card()));
    if (before.flatMap(InboxItem::card).isPresent()) {
      inbox.put(item);
    } else {
      inbox.announce(item);
    }
    if (before.isEmpty() || item.deadline().isEmpty()) {
      refreshTimeouts();
    }
  }

  private void refreshTimeouts() {
    if (Duration.between(timeoutsAskedAt, clock.wall()).abs().compareTo(TIMEOUTS_MAX_AGE) > 0) {
      timeoutsAskedAt = clock.wall();
      timeouts = RequestTimeouts.UNKNOWN;
      chats.requestTimeouts(
          result -> {
            if (result instanceof CallResult.Ok(RequestTimeouts found)) {
              timeouts = found;
              update(chats.decisions().get());
            } else {
              timeoutsAskedAt = Instant.EPOCH;
            }
          });
    }
  }

  private static Summary summary(Request request) {
    return switch (request) {
      case Request.Approval it -> new Summary(Level.WARN, "Approval needed", it.command());
      case Request.Questions it ->
          new Summary(
              Level.WARN,
              "A question for you",
              it.questions().stream()
                  .map(Request.Question::text)
                  .collect(Collectors.joining("\n")));
      case Request.Secret it ->
          new Summary(
              Level.WARN, "A password or key is needed", "Hermes asks for " + it.subject() + ".");
      case Request.Unanswerable it -> new Summary(Level.WARN, "Waiting for you", it.explanation());
    };
  }

  private static String key(OpenRequest open) {
    return "request " + open.chatId() + " " + open.card().request().id();
  }
}
