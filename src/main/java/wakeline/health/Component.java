package wakeline.health;

/** The components can fail separately, since chat and cron may run in different processes. */
public enum Component {
  LINK("Link"),
  CHAT_BACKEND("Chat backend"),
  GATEWAY_LOOP("Gateway loop"),
  PLATFORMS("Platforms"),
  SCHEDULER("Scheduler"),
  MEMORY("Memory");

  private final String title;

  Component(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }
}
