package wakeline.demo.chat;

/**
 * Does what a gateway's other users would: a job, a bot, and a second client that needs approval.
 */
public record OtherClients(SessionRegistry sessions) {

  public void act() {
    start("cron", "Disk report", "Report on the disk.");
    start("telegram", "Groceries", "Add milk to the list.");
    start("tui", "Tidy up", "Delete the scratch folder.");
  }

  private void start(String source, String title, String prompt) {
    DemoChat chat = sessions.newChat();
    if (source.equals("cron")) {
      chat.id = "cron_" + chat.id.replaceFirst("(.*)_(.*)", "$2_$1");
    }
    chat.source = source;
    chat.title = title;
    sessions.open(chat).submit(prompt, /* queue= */ true);
    sessions.listChanged();
  }
}
