package wakeline.hermes.home;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.Duration;
import java.time.Instant;
import wakeline.hermes.wire.HermesJson;

/**
 * What Wakeline leaves in a home before it stops the gateway in order to start it again. Hermes
 * records that stop like a deliberate one, and Wakeline may quit before the start.
 *
 * @param pid of the gateway that is being stopped
 * @param epochSecond by the server's clock
 */
public record RestartNote(long pid, long epochSecond) {
  public static final String FILE = ".wakeline-restart.json";

  /** It explains no end. */
  public static final RestartNote NONE = new RestartNote(0, 0);

  /** A stop that never arrived must not make a later, deliberate one pass for a restart. */
  private static final Duration VALID = Duration.ofMinutes(5);

  public static RestartNote parse(String text) {
    JsonNode json = HermesJson.parse(text);
    return new RestartNote(json.path("pid").asLong(), json.path("at").asLong());
  }

  public String text() {
    return JsonNodeFactory.instance.objectNode().put("pid", pid).put("at", epochSecond).toString();
  }

  /** Whether this end of a gateway was the first half of the restart. */
  public boolean explains(long endedPid, Instant endedAt) {
    return pid == endedPid && Math.abs(endedAt.getEpochSecond() - epochSecond) < VALID.toSeconds();
  }
}
