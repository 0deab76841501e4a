package wakeline.chat.model;

import java.util.Optional;

/**
 * A prompt or an Allow that was written to a live session and never confirmed. A tunnel or a proxy
 * may still deliver it, so it must be kept from acting.
 *
 * @param allowedToolId present for an Allow. It is blank if no tool call can show that it arrived
 */
public record LostCall(String liveId, Optional<String> allowedToolId) {
  public static LostCall prompt(String liveId) {
    return new LostCall(liveId, Optional.empty());
  }

  public static LostCall allow(String liveId, String toolId) {
    return new LostCall(liveId, Optional.of(toolId));
  }
}
