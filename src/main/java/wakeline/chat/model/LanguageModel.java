package wakeline.chat.model;

import java.util.regex.Pattern;

/**
 * A model that a chat can use.
 *
 * @param provider the gateway's key for who serves it, or empty to let the gateway work that out
 */
public record LanguageModel(String id, String provider, String providerName) {
  /** Hermes reads a model as a command line, where a second word could be {@code --global}. */
  private static final Pattern WORD = Pattern.compile("[\\w@~/][!-~]*");

  public boolean isWellFormed() {
    return isOneWord(id) && (provider.isEmpty() || isOneWord(provider));
  }

  private static boolean isOneWord(String name) {
    return WORD.matcher(name).matches() && !name.matches(".*--(global|once|provider|refresh).*");
  }

  /** The result of asking for a model. */
  public sealed interface Change {}

  /** The chat uses it from its next turn. The warning may be empty. */
  public record Changed(String id, String warning) implements Change {}

  /**
   * Nothing has changed, because the gateway wants consent first, as it does for a costly model.
   */
  public record NeedsConsent(String question, String consent) implements Change {}
}
