package wakeline.health;

import java.util.Locale;

/** How a gateway or a component is doing. Each level is worse than the one before. */
public enum HealthLevel {
  RUNNING,
  STARTING,
  /** It has asked for a relaunch, which has not come yet. */
  RESTARTING,
  DEGRADED,
  STOPPED,
  /** The evidence cannot be read, or does not decide. This never counts as healthy or as dead. */
  UNKNOWN,
  /** The process exists and makes no progress. */
  WEDGED,
  MISCONFIGURED,
  WATCHDOG_KILLED,
  CRASHED;

  /** Returns the word in the output of commands, such as {@code watchdog-killed}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the name on screen. */
  public String title() {
    return switch (this) {
      case RUNNING -> "Running";
      case STARTING -> "Starting";
      case RESTARTING -> "Restarting";
      case DEGRADED -> "Partly working";
      case STOPPED -> "Stopped";
      case UNKNOWN -> "Unknown";
      case WEDGED -> "Frozen";
      case MISCONFIGURED -> "Cannot start";
      case WATCHDOG_KILLED -> "Killed by a watchdog";
      case CRASHED -> "Crashed";
    };
  }

  public boolean isWorseThan(HealthLevel other) {
    return compareTo(other) > 0;
  }
}
