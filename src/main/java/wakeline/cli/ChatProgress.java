package wakeline.cli;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wakeline.chat.Outgoing;

/** The messages that a {@code chat} command waits for: its own, and any that it took over. */
final class ChatProgress {
  private final Map<String, Map<String, Outgoing>> chats = new LinkedHashMap<>();

  /** Those that have moved during this run. An earlier run's dead end does not fail this one. */
  private final Set<String> moved = new HashSet<>();

  /** Returns whether the message is this run's business. */
  boolean update(String chatId, Outgoing message) {
    chats.computeIfAbsent(chatId, _ -> new LinkedHashMap<>()).put(message.id(), message);
    if (!message.state().needsUser()) {
      moved.add(message.id());
    }
    return moved.contains(message.id());
  }

  void remove(String chatId, Outgoing message) {
    chats.computeIfAbsent(chatId, _ -> new LinkedHashMap<>()).remove(message.id());
  }

  List<Outgoing> messagesOf(String chatId) {
    return List.copyOf(chats.getOrDefault(chatId, Map.of()).values());
  }

  /** Whether nothing more can happen unless a person steps in. */
  boolean isAtRest() {
    return chats.values().stream()
        .allMatch(
            messages ->
                messages.values().stream()
                    .filter(message -> message.state() != Outgoing.State.REFUSED)
                    .limit(1)
                    .allMatch(message -> message.state().needsUser()));
  }

  boolean anyLeftStuck() {
    return chats.values().stream()
        .map(Map::values)
        .flatMap(Collection::stream)
        .anyMatch(message -> message.state().needsUser() && moved.contains(message.id()));
  }
}
