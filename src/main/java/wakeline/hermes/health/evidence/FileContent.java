package wakeline.hermes.health.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import wakeline.io.Json;

public sealed interface FileContent {

  record Text(String text) implements FileContent {}

  record Missing() implements FileContent {}

  /** The cause completes the sentence "It cannot be read: …". */
  record Failed(String cause) implements FileContent {
    public static final Failed DENIED = new Failed("permission was denied");
    public static final Failed TOO_LONG =
        new Failed("the server sends only the start of so long a file");
    static final Failed NOT_A_FILE = new Failed("it is not a file");

    String message(String file) {
      return "%s cannot be read: %s.".formatted(file, cause);
    }
  }

  default String text() {
    return "";
  }

  /** Jackson is given bytes, so that it skips the byte order mark that an editor may have added. */
  default JsonNode json() {
    return Json.parse(text().getBytes(UTF_8));
  }
}
