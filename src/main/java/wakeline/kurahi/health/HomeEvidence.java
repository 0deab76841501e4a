package wakeline.kurahi.health;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import wakeline.io.UntrustedText;
import wakeline.io.UserFacingException;

/**
 * What a gateway has left in its home. Times are by that machine's clock.
 *
 * @param runChanged when a file last came or went in {@code run/}, which dates the lease's removal
 * @param crash the newest record of an uncaught error
 */
record HomeEvidence(Instant now, Instant runChanged, Optional<Lease> lease, Optional<Crash> crash) {
  static final String LEASE = "run/gateway.lock";

  enum Holder {
    ALIVE,
    GONE,
    /** It is on another host or in a container, where its pid means something else. */
    ELSEWHERE
  }

  /**
   * The lease on the home.
   *
   * @param renewed the file's mtime, which is the heartbeat
   */
  record Lease(long pid, Holder holder, Instant started, Instant renewed) {

    /**
     * A process that started after the lease was last written has only inherited its pid, as after
     * a reboot.
     *
     * @param processStart no later than the start of the process that has the pid; empty if there
     *     is none
     * @param hostname empty where it cannot be relied on, as on a roaming Mac
     */
    static Lease of(JsonNode file, Instant renewed, Optional<Instant> processStart, String hostname)
        throws IOException {
      if (file.path("pid").asLong() <= 0) {
        throw new UserFacingException(LEASE + " is empty or damaged: it names no process.");
      }
      boolean elsewhere =
          !hostname.isEmpty() && !hostname.equals(file.path("hostname").asText(hostname));
      Instant started = Instant.ofEpochMilli(file.path("startedAt").asLong(renewed.toEpochMilli()));
      Instant written = (started.isAfter(renewed) ? started : renewed).plusSeconds(3);
      boolean alive = processStart.filter(written::isAfter).isPresent();
      return new Lease(
          file.path("pid").asLong(),
          elsewhere ? Holder.ELSEWHERE : alive ? Holder.ALIVE : Holder.GONE,
          started,
          renewed);
    }
  }

  record Crash(long pid, Instant at, String message) {
    static Optional<Crash> of(JsonNode file) {
      String message = UntrustedText.oneLine(file.path("message").asText());
      return time(file.path("timestamp"))
          .map(at -> new Crash(file.path("pid").asLong(), at, message));
    }
  }

  static Optional<Instant> time(JsonNode iso) {
    try {
      return Optional.of(Instant.parse(iso.asText()));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
