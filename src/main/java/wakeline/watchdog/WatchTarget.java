package wakeline.watchdog;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Another service that a watchdog checks. */
public record WatchTarget(
    String id, Optional<String> host, OptionalInt port, Optional<String> leaseFile) {

  /** Returns the id, host, port and lease file as text, each empty if it is not set. */
  public List<String> fields() {
    return List.of(
        id,
        host.orElse(""),
        port.isPresent() ? Integer.toString(port.getAsInt()) : "",
        leaseFile.orElse(""));
  }
}
