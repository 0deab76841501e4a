package wakeline.health.guard;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import wakeline.io.Json;

/**
 * One line of the audit log.
 *
 * @param failures failed checks in a row at that time
 */
public record AuditEntry(Instant at, String target, Action action, int failures, String text) {

  public enum Action {
    CHECK_FAILED,
    RESTART,
    /** The restart was refused or has failed. */
    RESTART_FAILED,
    /** Somebody else has restarted the gateway within the cooldown. */
    RESTART_SKIPPED,
    ESCALATED,
    GAVE_UP,
    RECOVERED;

    /** Returns its name in the log, such as {@code check-failed}. */
    public String key() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Returns nothing for a line that was cut off, or that a later Wakeline wrote. */
  static Optional<AuditEntry> fromJson(String text) {
    record Line(int version, String at, String target, String action, int failures, String text) {}
    Line line = Json.read(Json.parse(text), Line.class);
    try {
      var action = Action.valueOf(line.action().toUpperCase(Locale.ROOT).replace('-', '_'));
      return Optional.of(
              new AuditEntry(
                  Instant.parse(line.at()), line.target(), action, line.failures(), line.text()))
          .filter(_ -> line.version() == GuardFolder.VERSION);
    } catch (DateTimeException | IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }

  /** Returns its line in the audit log, without the line end. */
  public String toJson() {
    return Json.object()
        .put("version", GuardFolder.VERSION)
        .put("at", at.truncatedTo(ChronoUnit.MILLIS).toString())
        .put("target", target)
        .put("action", action.key())
        .put("failures", failures)
        .put("text", text)
        .toString();
  }

  /** Returns whether the user must be notified. */
  public boolean isAlarm() {
    return action == Action.ESCALATED || action == Action.GAVE_UP;
  }

  /** Returns the alarm as a message for a chat, which says who wrote it. */
  public String asMessage() {
    return "Automatic notice from Wakeline's guard: " + title() + ". " + text;
  }

  public String title() {
    String subject =
        target.equals(TargetState.GATEWAY) ? "the gateway service" : "“" + target + "”";
    return switch (action) {
      case CHECK_FAILED -> "Check %d of %s failed".formatted(failures, subject);
      case RESTART -> "The guard asked to restart " + subject;
      case RESTART_FAILED -> "The guard could not restart " + subject;
      case RESTART_SKIPPED -> "The guard left out a second restart";
      case ESCALATED ->
          failures == 1
              ? "A check of %s has failed".formatted(subject)
              : "%d checks of %s have failed in a row".formatted(failures, subject);
      case GAVE_UP -> "The guard has given up restarting " + subject;
      case RECOVERED -> "Checks of %s pass again".formatted(subject);
    };
  }
}
