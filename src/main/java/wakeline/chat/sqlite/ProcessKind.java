package wakeline.chat.sqlite;

/** What kind of process this is, which decides whose abandoned messages it takes over. */
public enum ProcessKind {
  /** Takes over everyone's. */
  WINDOW(0),
  /** Takes over only an earlier command's: it has nobody to ask when a turn needs an approval. */
  COMMAND_LINE(1),
  /** Takes over only an earlier guard's alarms, because it drops a message that gets stuck. */
  GUARD(2);

  private final int code;

  ProcessKind(int code) {
    this.code = code;
  }

  /** What the outbox's {@code scripted} column holds for the rows of such a process. */
  int code() {
    return code;
  }
}
