package wakeline.health;

/** The parts that fail apart from each other, since chat and cron may live in two processes. */
public enum Part {
  LINK("Link"),
  CHAT_BACKEND("Chat backend"),
  GATEWAY_LOOP("Gateway loop"),
  PLATFORMS("Platforms"),
  SCHEDULER("Scheduler"),
  MEMORY("Memory");

  private final String title;

  Part(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }
}
