package wakeline.hermes.health;

/** The outcome of reading one file. */
sealed interface Read {

  record Text(String text) implements Read {}

  record Missing() implements Read {}

  /** The cause completes "It cannot be read: …". */
  record Failed(String cause) implements Read {
    static final Failed DENIED = new Failed("permission was denied");
    static final Failed TOO_LONG = new Failed("the server sends only the start of so long a file");
    static final Failed NOT_A_FILE = new Failed("it is not a file");

    String sentence(String file) {
      return "%s cannot be read: %s.".formatted(file, cause);
    }
  }

  /** Empty unless it was read. */
  default String text() {
    return "";
  }
}
