package wakeline.chat.sqlite;

/** What kind of process this is, which decides whose abandoned messages it takes over. */
public enum ProcessKind {
  /** It takes over the messages of every kind of process. */
  WINDOW(0),
  /** It takes over only a command's messages, because it has nobody to ask for an approval. */
  COMMAND_LINE(1),
  /** It takes over only a guard's alarms, because it drops a message that gets stuck. */
  GUARD(2),
  /** It sends no messages, so it has none of its kind to take over. */
  READER(3);

  private final int code;

  ProcessKind(int code) {
    this.code = code;
  }

  /** Returns the value of the outbox's {@code scripted} column for such a process's rows. */
  int code() {
    return code;
  }
}
