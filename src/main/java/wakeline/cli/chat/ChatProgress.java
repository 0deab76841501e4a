package wakeline.cli.chat;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wakeline.chat.model.OutboxMessage;

/** Tracks the messages that a {@code chat} command waits for, including those that it took over. */
final class ChatProgress {
  private final Map<String, Map<String, OutboxMessage>> chats = new LinkedHashMap<>();

  /**
   * These messages made progress in this run. One that an earlier run left stuck is not reported.
   */
  private final Set<String> moved = new HashSet<>();

  private final Set<String> unavailable = new HashSet<>();

  /** Returns whether the message has moved during this run. */
  boolean update(String chatId, OutboxMessage message) {
    chats.computeIfAbsent(chatId, _ -> new LinkedHashMap<>()).put(message.id(), message);
    if (!message.state().needsUser()) {
      moved.add(message.id());
    }
    return moved.contains(message.id());
  }

  void remove(String chatId, OutboxMessage message) {
    chats.computeIfAbsent(chatId, _ -> new LinkedHashMap<>()).remove(message.id());
  }

  List<OutboxMessage> messagesOf(String chatId) {
    return List.copyOf(chats.getOrDefault(chatId, Map.of()).values());
  }

  /** Returns the messages whose turn may be running. */
  List<OutboxMessage> sentIn(String chatId) {
    return messagesOf(chatId).stream()
        .filter(it -> it.state().mayBeOnGateway() || it.state() == OutboxMessage.State.CUT_OFF)
        .toList();
  }

  void markUnavailable(String chatId) {
    unavailable.add(chatId);
  }

  /** Returns whether nothing more can happen unless a person steps in. */
  boolean isIdle() {
    return chats.entrySet().stream()
        .filter(chat -> !unavailable.contains(chat.getKey()))
        .flatMap(chat -> chat.getValue().values().stream().limit(1))
        .allMatch(first -> first.state().needsUser());
  }
}
