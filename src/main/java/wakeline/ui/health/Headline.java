package wakeline.ui.health;

import org.kordamp.ikonli.feather.Feather;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.ui.kit.Badge;
import wakeline.ui.kit.Tone;

/**
 * Sums up chat and the gateway service in one line, above every page. Its tone is that of what the
 * user has to do, so that a service which nobody wants is no fault.
 */
final class Headline {
  private Headline() {}

  static Badge of(HealthSnapshot snapshot) {
    if (snapshot.report().isEmpty()) {
      return Badge.neutral("Wakeline is checking the gateway…", Feather.EYE);
    }
    HealthReport report = snapshot.report().get();
    Tone tone = Answer.toDo(report, snapshot).badge().tone();
    if (snapshot.isOverdue() && tone != Tone.BAD) {
      return Badge.neutral("Wakeline is waiting for a new check…", Feather.CLOCK);
    }
    String jobs = snapshot.waitingJobs() > 0 && tone == Tone.WARN ? " Your jobs do not run." : "";
    return new Badge((chat(report) + " " + service(report) + jobs).strip(), tone.icon(), tone);
  }

  private static String chat(HealthReport report) {
    ComponentStatus link = report.status(Component.LINK);
    ComponentStatus chat = report.status(Component.CHAT_BACKEND);
    if (link.isBlind()) {
      return "Wakeline is not connected.";
    }
    if (chat.absent()) {
      return "";
    }
    return switch (chat.level()) {
      case RUNNING -> "Chat works.";
      case STARTING -> "Chat is not ready yet.";
      case UNKNOWN -> "Wakeline cannot tell whether chat works.";
      default -> "Chat has a problem.";
    };
  }

  private static String service(HealthReport report) {
    if (report.process().neverStarted()) {
      return "No gateway service is set up.";
    }
    return switch (report.gateway().level()) {
      case RUNNING ->
          Answer.troubledPart(report)
              .filter(part -> part.level() != HealthLevel.STARTING)
              .map(
                  part ->
                      part.isBlind()
                          ? "The gateway service is running, but not all of it can be checked."
                          : "The gateway service is only partly working.")
              .orElse("The gateway service is running.");
      case STARTING -> "The gateway service is starting.";
      case RESTARTING -> "The gateway service is down for a restart.";
      case DEGRADED -> "The gateway service is only partly working.";
      case STOPPED -> "The gateway service is stopped.";
      case UNKNOWN -> "The state of the gateway service is unknown.";
      case WEDGED -> "The gateway service is frozen.";
      case MISCONFIGURED -> "The gateway service cannot start.";
      case WATCHDOG_KILLED -> "A watchdog killed the gateway service.";
      case CRASHED -> "The gateway service crashed.";
    };
  }
}
