package wakeline.health;

/** The watchdogs that can end a gateway. Each has its own cause, and so its own advice. */
public enum WatchdogKind {
  LOOP(
      "loop watchdog",
      "Its stacks, in the dump log or in the service's journal, show what blocked the loop. If that"
          + " was slow rather than stuck, allow more strikes or a longer probe timeout."),
  STARTUP(
      "startup watchdog",
      "The stacks show where the start hung. If it was only slow, raise"
          + " gateway.startup_watchdog_timeout_seconds."),
  SHUTDOWN(
      "shutdown watchdog",
      "The stacks show what would not stop. If work needs longer to finish, raise"
          + " agent.restart_drain_timeout."),
  SUPERVISOR(
      "supervisor's watchdog",
      "The journal shows when the gateway fell silent. If it was only slow, raise"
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
