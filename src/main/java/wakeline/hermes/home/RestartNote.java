package wakeline.hermes.home;

import java.time.Duration;
import java.time.Instant;
import wakeline.io.Json;

/**
 * What Wakeline leaves in a home before it stops the gateway in order to start it again. Hermes
 * records that stop like a deliberate one, and Wakeline may quit before the start.
 *
 * @param pid of the gateway that is being stopped
 * @param at in seconds since the epoch, by the server's clock
 */
public record RestartNote(long pid, long at) {
  public static final String FILE = ".wakeline-restart.json";

  /** This note explains no exit. */
  public static final RestartNote NONE = new RestartNote(0, 0);

  /** A stop that never arrived must not make a later, deliberate one pass for a restart. */
  private static final Duration VALID = Duration.ofMinutes(5);

  public String text() {
    return Json.object().put("pid", pid).put("at", at).toString();
  }

  /** Returns whether this end of a gateway was the first half of the restart. */
  public boolean explains(long endedPid, Instant endedAt) {
    return pid == endedPid && Math.abs(endedAt.getEpochSecond() - at) < VALID.toSeconds();
  }
}
