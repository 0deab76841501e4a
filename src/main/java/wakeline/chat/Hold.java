package wakeline.chat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/** A reason from outside to start no new turn, and the messages that the user sends despite it. */
final class Hold {
  private final Publisher<String> reason = new Publisher<>("");
  private final Set<String> excused = new HashSet<>();

  Published<String> reason() {
    return reason;
  }

  void set(String next) {
    if (next.isEmpty()) {
      excused.clear();
    }
    reason.set(next);
  }

  void excuse(List<Outgoing> messages) {
    if (!reason.get().isEmpty()) {
      messages.forEach(message -> excused.add(message.id()));
    }
  }

  boolean lets(Outgoing message) {
    return reason.get().isEmpty() || excused.contains(message.id());
  }
}
