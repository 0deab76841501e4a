package wakeline.health.guard;

/**
 * What the user has chosen for one connection's guard in the app.
 *
 * @param chatId the chat that an escalation is sent to, or empty
 */
public record GuardPreferences(boolean on, GuardSettings settings, String chatId) {
  static final GuardPreferences OFF = new GuardPreferences(false, GuardSettings.DEFAULT, "");
}
