package wakeline.health;

/** The components can fail separately, since chat and cron may run in different processes. */
public enum Component {
  LINK("Connection"),
  CHAT_BACKEND("Chat server"),
  GATEWAY_LOOP("Gateway service"),
  PLATFORMS("Bots"),
  SCHEDULER("Scheduled jobs"),
  MEMORY("Memory");

  private final String title;

  Component(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }
}
