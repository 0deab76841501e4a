package wakeline.ui.guard;

import static wakeline.loop.Durations.format;

import wakeline.health.guard.AuditEntry;
import wakeline.health.guard.GuardParameter;
import wakeline.health.guard.GuardPreferences;
import wakeline.health.guard.GuardSettings;
import wakeline.health.guard.GuardStatus;
import wakeline.health.guard.TargetState;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/** Describes the guard's state. */
final class GuardText {
  private GuardText() {}

  static Notice summary(GuardPreferences preferences, GuardStatus status) {
    GuardSettings settings = preferences.settings();
    String interval = format(settings.time(GuardParameter.INTERVAL));
    String restartNote =
        settings.restart()
            ? " It may restart the gateway."
            : " It raises the alarm, and restarts nothing.";
    if (!status.error().isEmpty()) {
      return Notice.bad(status.error());
    }
    return Notice.info(
        switch (status.phase()) {
          case OFF, BLOCKED ->
              "Off. It works while Wakeline is open on this connection. To guard around the clock,"
                  + " run “wakeline guard” on the gateway's machine.";
          case WAITING -> "On. The first check comes within " + interval + "." + restartNote;
          case WATCHING -> "On, and checking every " + interval + "." + restartNote;
        });
  }

  static Notice targetState(TargetState state) {
    if (state.ok()) {
      return Notice.good("Passed the last check.");
    }
    String count =
        state.failures() == 1
            ? "Failed the last check. "
            : "Failed the last " + state.failures() + " checks. ";
    String explanation =
        switch (state.last().kind()) {
          case OK, IN_HAND -> "";
          case DOWN -> state.restarts().gaveUp() ? " The guard has given up restarting it." : "";
          case BLIND -> " What cannot be seen is never restarted.";
          case STOPPED -> " The guard never undoes a stop.";
          case MISCONFIGURED -> " A restart would not mend that.";
        };
    return new Notice(
        state.escalated() || state.restarts().gaveUp() ? Tone.BAD : Tone.WARN,
        count + String.join(" ", state.last().problems()) + explanation);
  }

  static Tone tone(AuditEntry entry) {
    return switch (entry.action()) {
      case CHECK_FAILED -> Tone.WARN;
      case RESTART, RESTART_SKIPPED -> Tone.INFO;
      case RESTART_FAILED, ESCALATED, GAVE_UP -> Tone.BAD;
      case RECOVERED -> Tone.GOOD;
    };
  }
}
