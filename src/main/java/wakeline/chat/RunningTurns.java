package wakeline.chat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/** The turns that run in a connection's chats, oldest first. */
final class RunningTurns {
  private record Followed(Turn turn, RunningTurn shown) {}

  private final Map<String, Followed> byChat = new LinkedHashMap<>();
  private final Publisher<List<RunningTurn>> turns = new Publisher<>(List.of());
  private long count;

  Published<List<RunningTurn>> published() {
    return turns;
  }

  void update(Chat chat, boolean linked) {
    String id = chat.record().id();
    Optional<Turn> running = chat.liveTurn();
    if (running.isEmpty()) {
      if (byChat.remove(id) != null) {
        publish();
      }
      return;
    }
    Turn turn = running.get();
    Followed known = byChat.get(id);
    long number = known != null && known.turn.equals(turn) ? known.shown.number() : ++count;
    boolean waits = chat.mirror().requests().anyWaits();
    var shown = new RunningTurn(id, chat.title(), number, turn.entries(), waits, linked);
    byChat.put(id, new Followed(turn, shown));
    publish();
  }

  private void publish() {
    turns.set(byChat.values().stream().map(Followed::shown).toList());
  }
}
