package wakeline.health.guard;

/**
 * What the user has chosen for one connection's guard in the app.
 *
 * @param chatId the chat that an escalation is sent to, or empty
 */
public record GuardChoice(boolean on, GuardSettings settings, String chatId) {
  public static final GuardChoice OFF = new GuardChoice(false, GuardSettings.USUAL, "");
}
