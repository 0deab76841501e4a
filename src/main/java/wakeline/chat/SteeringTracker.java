package wakeline.chat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.sync.Transcript;
import wakeline.chat.sync.Turn;
import wakeline.loop.Loop;

/**
 * Tracks the text given to one chat's running turn. Hermes hands it to the model with the next tool
 * result. If none comes, some versions drop it silently, so it is kept until one has come.
 */
final class SteeringTracker {
  /** After a stop or a failure, later Hermes may still run the text as a turn of its own. */
  private static final Duration NEXT_TURN_WITHIN = Duration.ofSeconds(5);

  private record Steer(
      String text, Turn turn, long toolsDone, boolean keptIfLate, HistoryPosition position) {}

  private final Loop loop;
  private final Transcript transcript;
  private final Supplier<List<HistoryRow>> history;
  private final Consumer<String> onUnread;
  private final List<Steer> pending = new ArrayList<>();

  /** The turns of these have ended, and the next turn may be theirs. */
  private final List<Steer> leftOver = new ArrayList<>();

  private boolean lastTurnAnswered;

  /** The callback receives the text that a turn has ended without reading. */
  SteeringTracker(
      Loop loop,
      Transcript transcript,
      Supplier<List<HistoryRow>> history,
      Consumer<String> onUnread) {
    this.loop = loop;
    this.transcript = transcript;
    this.history = history;
    this.onUnread = onUnread;
  }

  List<String> pending() {
    return pending.stream().map(Steer::text).toList();
  }

  /** While this is true, the chat must stay attached and send nothing. */
  boolean awaitsNextTurn() {
    return !leftOver.isEmpty();
  }

  void add(String text, Turn turn, boolean keptIfLate) {
    pending.add(
        new Steer(text, turn, toolsDone(turn), keptIfLate, HistoryPosition.of(history.get())));
  }

  void turnEnded(TurnResult result) {
    lastTurnAnswered = result.ending() == TurnEnding.ANSWERED;
  }

  void check() {
    pending.removeIf(it -> toolsDone(it.turn) > it.toolsDone);
    for (Steer it : List.copyOf(pending)) {
      if (transcript.turn().filter(it.turn::equals).isEmpty()) {
        pending.remove(it);
        if (!it.keptIfLate) {
          onUnread.accept(it.text);
        } else if (!lastTurnAnswered) {
          leftOver.add(it);
          loop.schedule(NEXT_TURN_WITHIN, () -> giveUp(it));
        }
      }
    }
    leftOver.removeIf(this::hasOwnTurn);
  }

  /** A running turn whose prompt is not yet known may be this text's. */
  private void giveUp(Steer steer) {
    if (transcript.turn().filter(it -> it.prompt().isEmpty()).isPresent()) {
      loop.schedule(NEXT_TURN_WITHIN, () -> giveUp(steer));
    } else if (leftOver.remove(steer)) {
      onUnread.accept(steer.text);
    }
  }

  private boolean hasOwnTurn(Steer steer) {
    String stored = HistoryPosition.of(history.get()).lastPrompt();
    return transcript.turn().filter(it -> hasLines(it.prompt(), steer.text)).isPresent()
        || (steer.position.hasPromptAfter(history.get())
            && hasLines(stored, steer.text)
            && !HistoryPosition.containsPrompt(stored, steer.turn.prompt()));
  }

  /** Hermes joins several steering texts with line breaks. */
  private static boolean hasLines(String prompt, String text) {
    return ("\n" + prompt + "\n").contains("\n" + text.strip() + "\n");
  }

  private static long toolsDone(Turn turn) {
    return turn.entries().stream()
        .filter(entry -> entry instanceof Entry.Tool tool && !tool.running())
        .count();
  }
}
