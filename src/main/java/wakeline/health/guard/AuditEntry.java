package wakeline.health.guard;

import java.time.Instant;
import java.util.Locale;

/**
 * One line of the audit log.
 *
 * @param failures failed checks in a row at that time
 * @param text sentences for the user
 */
public record AuditEntry(Instant at, String target, Action action, int failures, String text) {

  /** What happened. */
  public enum Action {
    CHECK_FAILED,
    RESTART,
    /** The way to restart said no, or there is none. */
    RESTART_FAILED,
    /** Somebody else has restarted the gateway within the cooldown. */
    RESTART_SKIPPED,
    ESCALATED,
    GAVE_UP,
    RECOVERED;

    /** As in {@code check-failed}. */
    public String key() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Whether somebody must be told. */
  public boolean isAlarm() {
    return action == Action.ESCALATED || action == Action.GAVE_UP;
  }

  /** The alarm as a message for a chat, which says who wrote it. */
  public String asMessage() {
    return "Automatic notice from Wakeline's guard: " + title() + ". " + text;
  }

  /** What happened, in a few words. */
  public String title() {
    String subject = target.equals(TargetState.GATEWAY) ? "the gateway" : "“" + target + "”";
    return switch (action) {
      case CHECK_FAILED -> "Check %d of %s failed".formatted(failures, subject);
      case RESTART -> "Asked to restart " + subject;
      case RESTART_FAILED -> "Could not restart " + subject;
      case RESTART_SKIPPED -> "Did not restart it a second time";
      case ESCALATED ->
          failures == 1
              ? "A check of %s has failed".formatted(subject)
              : "%d checks of %s have failed in a row".formatted(failures, subject);
      case GAVE_UP -> "The guard has given up restarting " + subject;
      case RECOVERED -> "Checks of %s pass again".formatted(subject);
    };
  }
}
