package wakeline.chat.model;

import java.util.List;

/**
 * What one chat runs with. Each value is empty until the gateway has named it.
 *
 * @param provider as in {@link LanguageModel}
 * @param effort one of {@link #EFFORTS}, or empty for the model's default
 * @param folder the working folder, on the gateway's machine
 */
public record ChatSettings(String model, String provider, String effort, String folder) {
  public static final ChatSettings UNKNOWN = new ChatSettings("", "", "", "");

  /**
   * The reasoning efforts, from the least. Hermes takes some other words as a change to its config.
   */
  public static final List<String> EFFORTS =
      List.of("none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra");

  public ChatSettings withModel(String next, String nextProvider) {
    return new ChatSettings(next, nextProvider, effort, folder);
  }

  public ChatSettings withEffort(String next) {
    return new ChatSettings(model, provider, next, folder);
  }

  public ChatSettings withFolder(String next) {
    return new ChatSettings(model, provider, effort, next);
  }
}
