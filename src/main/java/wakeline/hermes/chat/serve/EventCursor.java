package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.OptionalLong;

/**
 * Tracks how far one chat's events have been read. Their numbers hold for one live id and epoch.
 */
final class EventCursor {
  private static final long UNKNOWN = -1;

  private String epoch = "";
  private String liveId = "";
  private long lastSeq = UNKNOWN;

  /** Only a chat that was just created is known to have had no earlier events. */
  void reset(String nextEpoch, String nextLiveId, boolean created) {
    epoch = nextEpoch;
    liveId = nextLiveId;
    lastSeq = created ? 0 : UNKNOWN;
  }

  /** Returns where a replay can start, unless the numbering has changed. */
  OptionalLong replayFrom(String currentEpoch, String currentLiveId) {
    boolean same = !epoch.isEmpty() && epoch.equals(currentEpoch) && liveId.equals(currentLiveId);
    return same && lastSeq != UNKNOWN ? OptionalLong.of(lastSeq) : OptionalLong.empty();
  }

  /** Marks the event as read, and returns whether it is new. */
  boolean admit(JsonNode event) {
    if (!event.path("seq").isIntegralNumber()) {
      return true;
    }
    long seq = event.path("seq").longValue();
    boolean fresh = seq > lastSeq;
    lastSeq = Math.max(lastSeq, seq);
    return fresh;
  }
}
