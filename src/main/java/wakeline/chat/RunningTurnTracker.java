package wakeline.chat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.chat.sync.Turn;
import wakeline.chat.view.RunningTurn;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/** Publishes the turns that run in a connection's chats, oldest first. */
final class RunningTurnTracker {
  private record Tracked(Turn turn, RunningTurn shown) {}

  private final Map<String, Tracked> byChat = new LinkedHashMap<>();
  private final Publisher<List<RunningTurn>> turns = new Publisher<>(List.of());
  private long count;

  Published<List<RunningTurn>> published() {
    return turns;
  }

  void update(Chat chat, boolean linked) {
    String id = chat.id();
    Optional<Turn> running = chat.liveTurn();
    if (running.isEmpty()) {
      if (byChat.remove(id) != null) {
        publish();
      }
      return;
    }
    Turn turn = running.get();
    Tracked known = byChat.get(id);
    long number = known != null && known.turn.equals(turn) ? known.shown.number() : ++count;
    boolean waits = chat.sync().requests().hasWaiting();
    var shown = new RunningTurn(id, chat.title(), number, turn.entries(), waits, linked);
    byChat.put(id, new Tracked(turn, shown));
    publish();
  }

  private void publish() {
    turns.set(byChat.values().stream().map(Tracked::shown).toList());
  }
}
