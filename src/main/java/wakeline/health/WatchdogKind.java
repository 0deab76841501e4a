package wakeline.health;

/** The watchdogs that can end a gateway. Each has its own cause, and so its own advice. */
public enum WatchdogKind {
  LOOP(
      "loop watchdog",
      "The stack traces, in the dump log or the service's journal, show where it froze. If it was only slow, allow more strikes or a longer probe timeout under Watchdog."),
  STARTUP(
      "startup watchdog",
      "The stack traces show where the start hung. If it was only slow, raise"
          + " gateway.startup_watchdog_timeout_seconds."),
  SHUTDOWN(
      "shutdown watchdog",
      "The stack traces show what would not stop. If work needs longer to finish, raise"
          + " agent.restart_drain_timeout."),
  SUPERVISOR(
      "supervisor's watchdog",
      "The journal shows when the gateway service fell silent. If it was only slow, raise"
          + " gateway.systemd_watchdog_seconds.");

  private final String title;
  private final String advice;

  WatchdogKind(String title, String advice) {
    this.title = title;
    this.advice = advice;
  }

  public String title() {
    return title;
  }

  public String advice() {
    return advice;
  }
}
