package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.OptionalLong;

/** How far one chat's numbered events have been read. Numbers hold for one live id and process. */
final class EventCursor {
  private static final long UNKNOWN = -1;

  private Optional<String> epoch = Optional.empty();
  private String liveId = "";
  private long lastSeq = UNKNOWN;

  /** Starts afresh. Only of a chat that was just created is it known that nothing came before. */
  void reset(Optional<String> nextEpoch, String nextLiveId, boolean created) {
    epoch = nextEpoch;
    liveId = nextLiveId;
    lastSeq = created ? 0 : UNKNOWN;
  }

  /** Where a replay can start, if this is still the same run of numbers. */
  OptionalLong replayFrom(Optional<String> nowEpoch, String nowLiveId) {
    return lastSeq != UNKNOWN
            && epoch.isPresent()
            && epoch.equals(nowEpoch)
            && liveId.equals(nowLiveId)
        ? OptionalLong.of(lastSeq)
        : OptionalLong.empty();
  }

  /** Whether the event is new; if so, it now counts as read. */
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
