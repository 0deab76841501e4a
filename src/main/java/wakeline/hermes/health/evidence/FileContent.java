package wakeline.hermes.health.evidence;

/** The outcome of reading one file. */
public sealed interface FileContent {

  record Text(String text) implements FileContent {}

  record Missing() implements FileContent {}

  /** The cause completes "It cannot be read: …". */
  record Failed(String cause) implements FileContent {
    public static final Failed DENIED = new Failed("permission was denied");
    public static final Failed TOO_LONG =
        new Failed("the server sends only the start of so long a file");
    static final Failed NOT_A_FILE = new Failed("it is not a file");

    String message(String file) {
      return "%s cannot be read: %s.".formatted(file, cause);
    }
  }

  /** Empty unless it was read. */
  default String text() {
    return "";
  }
}
