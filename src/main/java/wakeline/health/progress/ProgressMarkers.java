package wakeline.health.progress;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import wakeline.chat.model.Entry;

/**
 * Counts the work that a turn has done. The gateway's own notes, such as "retrying", are not work.
 *
 * @param steps how many tool calls have finished, not counting repeats
 * @param streamed how many characters of answer and reasoning there are
 * @param repeats how many of the latest finished calls were repeats
 * @param lastTool the latest finished call's name, or empty
 * @param lastFailed whether that call failed
 * @param runningTool the name of a call that has not finished, or empty
 */
record ProgressMarkers(
    int steps,
    long streamed,
    int repeats,
    String lastTool,
    boolean lastFailed,
    String runningTool) {
  static final ProgressMarkers NONE = new ProgressMarkers(0, 0, 0, "", false, "");

  /** A single retry is normal. */
  private static final int REPEATS_OF_A_LOOP = 2;

  static ProgressMarkers of(List<Entry> entries) {
    Set<List<String>> seen = new HashSet<>();
    int steps = 0;
    long streamed = 0;
    int repeats = 0;
    var last = new Entry.Tool("", "", "", false);
    String running = "";
    for (Entry entry : entries) {
      if (entry instanceof Entry.Reply reply) {
        streamed += reply.text().strip().length();
      } else if (entry instanceof Entry.Reasoning reasoning) {
        streamed += reasoning.text().strip().length();
      } else if (entry instanceof Entry.Tool tool && tool.running()) {
        running = tool.name();
      } else if (entry instanceof Entry.Tool tool) {
        boolean fresh = isNew(tool, seen);
        steps += fresh ? 1 : 0;
        repeats = fresh ? 0 : repeats + 1;
        last = tool;
      }
    }
    return new ProgressMarkers(steps, streamed, repeats, last.name(), last.failed(), running);
  }

  boolean looping() {
    return repeats >= REPEATS_OF_A_LOOP;
  }

  /**
   * Streamed text does not count in a loop, where it is only the model saying that it will retry.
   */
  boolean isAheadOf(ProgressMarkers before) {
    return steps > before.steps || (streamed > before.streamed && !looping());
  }

  /**
   * A failure is a repeat if either the call or the error was seen before, since a model varies the
   * call and a timestamp varies the error. A success is a repeat only if both the call and the
   * result were, as when a poll finds nothing new.
   */
  private static boolean isNew(Entry.Tool tool, Set<List<String>> seen) {
    String call = tool.arguments().isEmpty() ? tool.detail() : tool.arguments();
    if (!tool.failed()) {
      boolean hasNoDetail = call.isEmpty() && tool.result().isEmpty();
      return hasNoDetail || seen.add(List.of("done", tool.name(), call, tool.result()));
    }
    boolean newCall = seen.add(List.of("call", tool.name(), call));
    boolean newError =
        tool.result().isEmpty() || seen.add(List.of("error", tool.name(), tool.result()));
    return newCall && newError;
  }
}
