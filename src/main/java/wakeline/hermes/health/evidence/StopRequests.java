package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.hermes.home.RestartNote;
import wakeline.hermes.wire.HermesJson;

/**
 * What a home shows of who asked its last gateway to stop.
 *
 * @param stopPending whether the note of {@code hermes gateway stop} is still there for it. A
 *     gateway deletes the note as it obeys, so only a frozen one leaves it.
 * @param restart the server's last restart, if that stopped a gateway and started none
 * @param restartNote of the last restart for which Wakeline itself sent a stop
 */
public record StopRequests(
    boolean stopPending, Optional<HalfRestart> restart, RestartNote restartNote) {
  static final StopRequests NONE = new StopRequests(false, Optional.empty(), RestartNote.NONE);

  private static final String HEADER = "=== gateway-restart started ";
  private static final Pattern STOPPED_ONLY =
      Pattern.compile(
          "(?s)(\\S+) (\\S+) ===.*Stopped gateway for this profile.*PID (\\d{1,9}) \\(launched by");
  private static final Duration ZONE_STEP = Duration.ofMinutes(15);
  private static final Duration MAX_STOP_TIME = Duration.ofMinutes(1);

  /** A restart that gave way to the very process that it had stopped. */
  record HalfRestart(long pid, LocalDateTime began) {}

  static StopRequests parse(
      String noteText, String stateText, String restartLog, RestartNote restartNote) {
    JsonNode note = HermesJson.parse(noteText);
    JsonNode state = HermesJson.parse(stateText);
    // A container gives each gateway the same pid.
    boolean otherStart =
        note.hasNonNull("target_start_time")
            && state.hasNonNull("start_time")
            && !note.path("target_start_time").equals(state.path("start_time"));
    return new StopRequests(
        note.path("target_pid").isInt()
            && note.path("target_pid").equals(state.path("pid"))
            && !otherStart,
        halfRestart(restartLog),
        restartNote);
  }

  /**
   * Whether this end was the first half of a restart. A later gateway may have had the same pid, so
   * the time must fit as well. The log's is local, and zones are quarter hours apart.
   */
  public boolean wasForRestart(long pid, Instant endedAt) {
    return restartNote.explains(pid, endedAt)
        || restart
            .filter(it -> it.pid() == pid)
            .map(it -> Duration.between(it.began().toInstant(ZoneOffset.UTC), endedAt))
            .filter(gap -> gap.abs().toHours() <= 14)
            .filter(
                gap ->
                    Math.floorMod(gap.toSeconds(), ZONE_STEP.toSeconds())
                        < MAX_STOP_TIME.toSeconds())
            .isPresent();
  }

  private static Optional<HalfRestart> halfRestart(String log) {
    int header = log.lastIndexOf(HEADER);
    Matcher last = STOPPED_ONLY.matcher(header < 0 ? "" : log.substring(header + HEADER.length()));
    try {
      return last.lookingAt()
          ? Optional.of(
              new HalfRestart(
                  Long.parseLong(last.group(3)),
                  LocalDateTime.parse(last.group(1) + "T" + last.group(2))))
          : Optional.empty();
    } catch (DateTimeParseException damaged) {
      return Optional.empty();
    }
  }
}
