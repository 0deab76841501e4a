package wakeline.chat.model;

/**
 * A subagent or a process that a turn has started, and that can outlive it.
 *
 * @param title its goal or its command
 * @param output the end of what it has written, or empty
 * @param callId the tool call that started it, or empty if that is unknown
 */
public record BackgroundTask(
    String id, Kind kind, String title, State state, String output, String callId) {
  public enum Kind {
    SUBAGENT,
    PROCESS
  }

  public enum State {
    RUNNING,
    DONE,
    FAILED,
    STOPPED,
    /** It no longer runs, and the gateway has not said how it ended. */
    ENDED,
    /** It was running when the link was lost. */
    UNKNOWN
  }

  public boolean mayRun() {
    return state == State.RUNNING || state == State.UNKNOWN;
  }

  public boolean isStartedBy(Entry.Tool call) {
    return switch (kind) {
      case PROCESS -> call.result().contains(id);
      case SUBAGENT ->
          title
              .lines()
              .map(String::strip)
              .filter(line -> !line.isEmpty())
              .limit(1)
              .anyMatch(call.arguments()::contains);
    };
  }

  public BackgroundTask withState(State next) {
    return new BackgroundTask(id, kind, title, next, output, callId);
  }

  public BackgroundTask withCallId(String next) {
    return new BackgroundTask(id, kind, title, state, output, next);
  }

  /**
   * Returns this report of the task, with its blanks filled from an earlier one. A task that has
   * ended stays so.
   */
  public BackgroundTask filledFrom(BackgroundTask earlier) {
    if (!earlier.mayRun() && state == State.RUNNING) {
      return earlier;
    }
    return new BackgroundTask(
        id,
        kind,
        title.isEmpty() ? earlier.title : title,
        state,
        output.isEmpty() ? earlier.output : output,
        earlier.callId);
  }
}
