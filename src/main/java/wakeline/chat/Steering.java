package wakeline.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Words given to one chat's running turn. Hermes hands them to the model with the next tool result.
 * If none comes, some versions drop them without a sign, so they are followed until one has.
 */
final class Steering {
  private record Given(String text, Turn turn, long toolsDone, boolean keptIfLate) {}

  private final Transcript transcript;
  private final Consumer<String> unread;
  private final List<Given> pending = new ArrayList<>();

  /** Reports the words that a turn has ended without reading. */
  Steering(Transcript transcript, Consumer<String> unread) {
    this.transcript = transcript;
    this.unread = unread;
  }

  List<String> pending() {
    return pending.stream().map(Given::text).toList();
  }

  void given(String text, Turn turn, boolean keptIfLate) {
    pending.add(new Given(text, turn, toolsDone(turn), keptIfLate));
  }

  void review() {
    pending.removeIf(it -> toolsDone(it.turn) > it.toolsDone);
    boolean brokenOff =
        transcript.lastResult().filter(it -> it.ending() != Ending.ANSWERED).isPresent();
    for (Given it : List.copyOf(pending)) {
      if (transcript.turn().filter(it.turn::equals).isEmpty()) {
        pending.remove(it);
        if (brokenOff || !it.keptIfLate) {
          unread.accept(it.text);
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
