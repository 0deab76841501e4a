package wakeline.watchdog;

/** What has to happen before a saved value is in force. The names are stored. */
public enum TakesEffect {
  AT_GATEWAY_RESTART(
      "once the gateway service restarts", "restart the gateway service (“hermes gateway”)"),
  AT_SERVER_RESTART(
      "once the chat server restarts",
      "restart the chat server (“hermes serve” or “hermes dashboard”)"),
  AT_REINSTALL(
      "after “hermes gateway install --force” and a restart",
      "run “hermes gateway install --force” and restart the gateway service"),
  AT_NEXT_TURN("from the next turn", ""),
  /** The product restarts itself after each save. */
  AT_RESTART_BY_SAVE("with the restart that a save causes", "");

  private final String when;
  private final String step;

  TakesEffect(String when, String step) {
    this.when = when;
    this.step = step;
  }

  /** Returns whether the gateway's own process reads such a setting, once, as it starts. */
  public boolean isReadByGateway() {
    return this != AT_SERVER_RESTART && this != AT_NEXT_TURN;
  }

  /** Completes "It applies …". */
  public String when() {
    return when;
  }

  /** Completes "until you …", or is empty if the user has nothing to do. */
  String step() {
    return step;
  }
}
