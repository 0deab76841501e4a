package wakeline.health;

/** The parts that fail apart from each other, since chat and cron may live in two processes. */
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
