package wakeline.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.Entry;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.sync.Transcript;
import wakeline.chat.sync.Turn;

/**
 * Tracks the text given to one chat's running turn. Hermes hands it to the model with the next tool
 * result. If none comes, some versions drop it silently, so it is kept until one has come.
 */
final class SteeringTracker {
  private record Steer(String text, Turn turn, long toolsDone, boolean keptIfLate) {}

  private final Transcript transcript;
  private final Consumer<String> onUnread;
  private final List<Steer> pending = new ArrayList<>();
  private boolean lastTurnAnswered;

  /** The callback receives the text that a turn has ended without reading. */
  SteeringTracker(Transcript transcript, Consumer<String> onUnread) {
    this.transcript = transcript;
    this.onUnread = onUnread;
  }

  List<String> pending() {
    return pending.stream().map(Steer::text).toList();
  }

  void add(String text, Turn turn, boolean keptIfLate) {
    pending.add(new Steer(text, turn, toolsDone(turn), keptIfLate));
  }

  void turnEnded(TurnResult result) {
    lastTurnAnswered = result.ending() == TurnEnding.ANSWERED;
  }

  void check() {
    pending.removeIf(it -> toolsDone(it.turn) > it.toolsDone);
    for (Steer it : List.copyOf(pending)) {
      if (transcript.turn().filter(it.turn::equals).isEmpty()) {
        pending.remove(it);
        if (!lastTurnAnswered || !it.keptIfLate) {
          onUnread.accept(it.text);
        }
      }
    }
  }

  private static long toolsDone(Turn turn) {
    return turn.entries().stream()
        .filter(entry -> entry instanceof Entry.Tool tool && !tool.running())
        .count();
  }
}
