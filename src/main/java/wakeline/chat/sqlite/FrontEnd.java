package wakeline.chat.sqlite;

/** What kind of process this is, which decides whose abandoned messages it takes over. */
public enum FrontEnd {
  /** Takes over everyone's. */
  WINDOW,
  /** Takes over only an earlier command's: it has nobody to ask when a turn needs an approval. */
  COMMAND_LINE
}
