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
            ? " It may restart the gateway service."
            : " It raises the alarm, and restarts nothing.";
    if (!status.error().isEmpty()) {
      return Notice.bad(status.error());
    }
    return Notice.info(
        switch (status.phase()) {
          case OFF, BLOCKED ->
              "The guard is off. When on, it works while Wakeline is open on this connection. To guard around the clock,"
                  + " run “wakeline guard” on the gateway's machine.";
          case WAITING ->
              "The guard is on. The first check comes within " + interval + "." + restartNote;
          case WATCHING -> "The guard is on, and checks every " + interval + "." + restartNote;
        });
  }

  static Notice targetState(TargetState state) {
    if (state.ok()) {
      return Notice.good("The last check passed.");
    }
    String count =
        state.failures() == 1
            ? "The last check failed. "
            : "The last " + state.failures() + " checks failed. ";
    String explanation =
        switch (state.last().kind()) {
          case OK, IN_HAND -> "";
          case DOWN -> state.restarts().gaveUp() ? " The guard has given up restarting it." : "";
          case BLIND -> " The guard restarts nothing while it cannot tell what is wrong.";
          case STOPPED -> " The guard never undoes a stop.";
          case MISCONFIGURED -> " A restart would not fix that.";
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
