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

/**
 * What a home shows about who asked its last gateway to stop.
 *
 * @param stopPending whether the note of {@code hermes gateway stop} is still there for it. A
 *     gateway deletes the note as it obeys, so only a frozen one leaves it.
 * @param restart the server's last restart, if that stopped a gateway and started none
 * @param restartNote the note of the last restart for which Wakeline itself sent a stop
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

  /** A restart that stopped a gateway, took it for one that still ran, and so started none. */
  record HalfRestart(long pid, LocalDateTime began) {
    /** The log's time is local, and time zones are quarter hours apart. */
    boolean explains(long endedPid, Instant endedAt) {
      Duration gap = Duration.between(began.toInstant(ZoneOffset.UTC), endedAt);
      return pid == endedPid
          && gap.abs().toHours() <= 14
          && Math.floorMod(gap.toSeconds(), ZONE_STEP.toSeconds()) < MAX_STOP_TIME.toSeconds();
    }
  }

  static StopRequests parse(
      JsonNode note, JsonNode state, String restartLog, RestartNote restartNote) {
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
   * Returns whether this exit was the first half of a restart. A later gateway may have had the
   * same pid, so the time must fit as well.
   */
  public boolean wasForRestart(long pid, Instant endedAt) {
    return restartNote.explains(pid, endedAt)
        || restart.filter(it -> it.explains(pid, endedAt)).isPresent();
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
